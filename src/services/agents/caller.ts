import type { CallTrace } from '../../core/agents/calls.ts'
import { HOOK_CLIENTS } from '../../core/agents/hook-table.ts'
import type { Actor, AgentClient } from '../../core/board/model.ts'

export interface Caller {
  actor: Actor
  /** The agent client's process, where it is known. */
  pid?: number
  /** Finds the tool hook that announced this call, which knows the session better than the environment does. */
  call?: CallTrace
}

export const PERSON: Caller = { actor: { by: 'person' } }

function clientIn(environment: NodeJS.ProcessEnv): { client: AgentClient; session: string | undefined } | undefined {
  const { CODEX_THREAD_ID, CODEX_SESSION_ID, GEMINI_CLI, CLAUDE_CODE_SESSION_ID } = environment
  if (CODEX_THREAD_ID) return { client: 'codex', session: CODEX_SESSION_ID || CODEX_THREAD_ID }
  if (GEMINI_CLI) return { client: 'gemini', session: undefined }
  return CLAUDE_CODE_SESSION_ID ? { client: 'claude', session: CLAUDE_CODE_SESSION_ID } : undefined
}

/** Codex runs each subagent as a further thread of the session. */
const threadOf = (thread: unknown, session: string | undefined): Pick<CallTrace, 'agent'> =>
  typeof thread === 'string' && thread !== '' && thread !== session ? { agent: thread } : {}

/** Who runs this command, by the variables that agent clients give their shells. */
export function callerIn(environment: NodeJS.ProcessEnv, words: string[] = process.argv.slice(2)): Caller {
  const found = clientIn(environment)
  const session = environment.PULSEBOARD_SESSION || found?.session
  if (!found && !session) return PERSON
  const pid = found?.client === 'claude' ? Number(environment.CLAUDE_PID) : 0
  return {
    actor: { by: found?.client ?? 'agent', ...(session && { session }) },
    ...(pid > 0 && { pid }),
    ...(!environment.PULSEBOARD_SESSION && { call: { words, ...threadOf(environment.CODEX_THREAD_ID, session) } }),
  }
}

export interface ToolCall {
  /** `clientInfo.name`, from the MCP handshake. */
  clientName: string
  /** The request's `_meta`. */
  meta: Record<string, unknown> | undefined
  input: Record<string, unknown>
  /** The session to use where nothing names one: the same for every call of one server process. */
  fallbackSession: string
}

/** Who makes this MCP call. The server's environment goes stale, so what the call carries comes first. */
export function callerOfTool(call: ToolCall, environment: NodeJS.ProcessEnv): Caller {
  const by = HOOK_CLIENTS.find((client) => call.clientName.toLowerCase().includes(client)) ?? 'agent'
  if (environment.PULSEBOARD_SESSION) return { actor: { by, session: environment.PULSEBOARD_SESSION } }
  const { threadId, sessionId = threadId, 'claudecode/toolUseId': id } = call.meta ?? {}
  const inherited = by === 'claude' ? environment.CLAUDE_CODE_SESSION_ID : undefined
  const session = typeof sessionId === 'string' ? sessionId : inherited || call.fallbackSession
  const words = Object.values(call.input).flat().map(String)
  // The server exits with its client, so its own process shows that the session lives.
  return {
    actor: { by, session },
    pid: process.pid,
    call: { words, ...threadOf(threadId, session), ...(typeof id === 'string' && { id }) },
  }
}
