import type { QuotaWindow } from '../model.ts'

/** What a client has told about one attempt so far. */
export interface Turn {
  session: string
  /** Its latest words, which at the end are its account of the work. */
  message: string
  denied: string[]
  /** By response, since clients repeat a response's figures. */
  usage: Map<string, number>
  /** The client's own sum, which comes only at the end. */
  total: number
  error: string | null
  isLimited: boolean
  resetsAt: string | null
  windows: QuotaWindow[]
}

export const newTurn = (): Turn => ({
  session: '',
  message: '',
  denied: [],
  usage: new Map(),
  total: 0,
  error: null,
  isLimited: false,
  resetsAt: null,
  windows: [],
})

export const sum = (values: Iterable<number>): number => [...values].reduce((total, value) => total + value, 0)

export const tokensOf = (turn: Turn): number => Math.max(turn.total, sum(turn.usage.values()))

export const fromEpochSeconds = (seconds: number): string => new Date(seconds * 1000).toISOString()

/** What an agent needs beyond editing its worktree. */
export interface Grant {
  boardFolder: string
  /** Whole commands. */
  checks: string[]
  /** Beginnings of commands. */
  prefixes: string[]
  /** The user's own arguments. */
  extra: string[]
}

export interface Adapter<Event = never> {
  /** The prompt is not among them: it goes on stdin. */
  arguments(grant: Grant): string[]
  /** Notes one event of the stream, and returns what the log should show. It may throw on an unexpected shape. */
  read(event: Event, turn: Turn): string | undefined
  /** How long to wait after a limit error that names no time. */
  pauseMinutes: number
}

/** The part of a tool's input that says most about the call. */
export function callLine(tool: string, input: Record<string, unknown> = {}): string {
  const subject = [input.command, input.file_path, input.pattern, input.description].find(Boolean)
  return `${tool} ${typeof subject === 'string' ? subject : ''}`.trim()
}
