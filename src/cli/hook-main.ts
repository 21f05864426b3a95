import type { HookClient } from '../core/agents/hook-table.ts'
import { answerHook } from './commands/hooks/answer.ts'

// `pb hook CLIENT` as a bundle of its own, since an agent waits for it at every prompt and it needs no command table.
// A failure is silent: some clients show whatever a hook prints, at every event.
answerHook(process.argv[3] as HookClient).catch(() => {})
