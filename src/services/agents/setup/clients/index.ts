import type { SetupClient } from '../../../../core/agents/setup-terms.ts'
import type { ClientAdapter } from './adapter.ts'
import { claude } from './claude.ts'
import { codex } from './codex.ts'
import { cursor } from './cursor.ts'
import { gemini } from './gemini.ts'
import { kiro } from './kiro.ts'

export const ADAPTERS: Record<SetupClient, ClientAdapter> = { claude, codex, gemini, cursor, kiro }
