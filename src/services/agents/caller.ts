import type { Actor, AgentClient } from '../../core/board/model.ts'

export interface Caller {
  actor: Actor
  /** The agent client's process, where it is known. */
  pid?: number
}

export const PERSON: Caller = { actor: { by: 'person' } }

function clientIn(environment: NodeJS.ProcessEnv): { client: AgentClient; session: string | undefined } | undefined {
  const { CODEX_THREAD_ID, GEMINI_CLI, CLAUDE_CODE_SESSION_ID } = environment
  if (CODEX_THREAD_ID) return { client: 'codex', session: CODEX_THREAD_ID }
  if (GEMINI_CLI) return { client: 'gemini', session: undefined }
  return CLAUDE_CODE_SESSION_ID ? { client: 'claude', session: CLAUDE_CODE_SESSION_ID } : undefined
}

/** Who runs this command, by the variables that agent clients give their shells. */
export function callerIn(environment: NodeJS.ProcessEnv): Caller {
  const found = clientIn(environment)
  const session = environment.PULSEBOARD_SESSION || found?.session
  if (!found && !session) return PERSON
  const pid = found?.client === 'claude' ? Number(environment.CLAUDE_PID) : 0
  return { actor: { by: found?.client ?? 'agent', ...(session && { session }) }, ...(pid > 0 && { pid }) }
}
