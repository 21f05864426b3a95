import type { LogLine } from '../transcripts/records.ts'
import type { Happening } from './observation.ts'

// What a client notes in its own files and runs no hook for: an answered permission prompt, Esc, or a usage limit.

const interruption = (at: string): Happening => ({ type: 'stop', message: '', repeated: false, running: [], at })

/** Claude Code keeps one for each of its processes. */
export interface ClaudeStatus {
  sessionId?: string
  status?: string
  statusUpdatedAt?: number
}

export function inClaudeStatus({ status, statusUpdatedAt }: ClaudeStatus): Happening | undefined {
  if (typeof statusUpdatedAt !== 'number') return undefined
  const at = new Date(statusUpdatedAt).toISOString()
  if (status === 'busy') return { type: 'activity', at }
  return status === 'idle' ? interruption(at) : undefined
}

interface CodexEvent {
  timestamp?: string
  payload?: { type?: string; error?: { message?: string; codex_error_info?: unknown } | null }
}

const HEAD_BYTES = 200

/** The end of a turn that failed or was interrupted. */
export function inCodexLine(line: LogLine): Happening | undefined {
  if (!/"type":"(?:task_complete|turn_aborted)"/.test(line.head(HEAD_BYTES))) return undefined
  const { timestamp: at, payload: { type, error } = {} } = line.parse<CodexEvent>() ?? {}
  if (!at) return undefined
  if (error?.codex_error_info === 'usage_limit_exceeded')
    return { type: 'need', kind: 'limit', message: error.message ?? '', at }
  return error || type === 'turn_aborted' ? interruption(at) : undefined
}
