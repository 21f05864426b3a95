import { count } from '../../transcripts/records.ts'
import { type Adapter, fromEpochSeconds, type Turn } from './adapter.ts'

interface Item {
  type: string
  status?: string
  text?: string
  message?: string
  command?: string
  changes?: { path: string; kind: string }[]
  tool?: string
  error?: { message: string } | null
}

interface Event {
  type: string
  thread_id?: string
  item: Item
  usage?: Record<string, unknown>
  error?: { message: string }
}

/** The stream tells of a limit only in prose. */
const LIMIT = /usage limit|rate limit|quota exceeded|\b429\b/i

function readItem(item: Item, turn: Turn): string | undefined {
  if (item.type === 'agent_message') turn.message = item.text ?? ''
  if (item.status === 'declined' || item.error?.message.includes('approval')) {
    turn.denied.push(item.command ?? item.tool ?? item.type)
    return `Denied: ${turn.denied.at(-1)}`
  }
  return item.changes?.map(({ kind, path }) => `> ${kind} ${path}`).join('\n') ?? item.text ?? item.message
}

export const codex: Adapter<Event> = {
  // The repository's own folder is not granted, since its hooks and configuration run outside the sandbox.
  arguments: ({ boardFolder, extra }) => [
    ...['exec', '--json', '--sandbox', 'workspace-write', '--add-dir', boardFolder],
    ...[...extra, '-'],
  ],
  read({ type, thread_id, item, usage, error }, turn) {
    turn.session ||= thread_id ?? ''
    if (usage) turn.total += count(usage.input_tokens) - count(usage.cached_input_tokens) + count(usage.output_tokens)
    if (type === 'turn.failed') {
      turn.error = error?.message ?? type
      turn.isLimited ||= LIMIT.test(turn.error)
      return turn.error
    }
    if (type === 'item.started' && (item.command ?? item.tool)) return `> ${item.command ?? item.tool}`
    return type === 'item.completed' ? readItem(item, turn) : undefined
  },
  pauseMinutes: 30,
}

export interface RolloutEntry {
  payload?: {
    rate_limits?: Record<string, { used_percent: number; window_minutes?: number; resets_at?: number } | null> | null
  }
}

/** Codex writes its usage windows to its session log only. */
export function readCodexWindows({ payload }: RolloutEntry, turn: Turn): void {
  const windows = [payload?.rate_limits?.primary, payload?.rate_limits?.secondary].flatMap((own) =>
    own?.resets_at && own.window_minutes
      ? { minutes: own.window_minutes, usedPercent: own.used_percent, resetsAt: fromEpochSeconds(own.resets_at) }
      : [],
  )
  if (windows.length > 0) turn.windows = windows
}
