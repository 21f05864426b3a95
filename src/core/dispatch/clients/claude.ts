import { count } from '../../transcripts/records.ts'
import { type Adapter, callLine, fromEpochSeconds, sum, type Turn } from './adapter.ts'

interface Event {
  type: string
  subtype?: string
  session_id?: string
  message: {
    id: string
    content: { type: string; text?: string; name: string; input?: Record<string, unknown> }[]
    usage?: Record<string, unknown>
  }
  parent_tool_use_id?: string | null
  rate_limit_info: {
    status: string
    resetsAt?: number
    unifiedWindows?: Record<string, { utilization: number; resetsAt: number }>
  }
  result?: string
  is_error?: boolean
  api_error_status?: number | null
  modelUsage?: Record<string, Record<string, unknown>>
  permission_denials?: { tool_name: string; tool_input?: Record<string, unknown> }[]
}

const WINDOW_MINUTES = { five_hour: 5 * 60, seven_day: 7 * 24 * 60 }

function readAssistant({ message: { id, content, usage = {} }, parent_tool_use_id }: Event, turn: Turn): string {
  turn.usage.set(id, sum([usage.input_tokens, usage.output_tokens, usage.cache_creation_input_tokens].map(count)))
  const lines = content.flatMap((block) => {
    if (block.text && !parent_tool_use_id) turn.message = block.text
    return block.type === 'tool_use' ? `> ${callLine(block.name, block.input)}` : (block.text ?? [])
  })
  return lines.join('\n')
}

function readLimits({ rate_limit_info: { status, resetsAt, unifiedWindows } }: Event, turn: Turn): undefined {
  turn.resetsAt = status === 'rejected' && resetsAt ? fromEpochSeconds(resetsAt) : null
  turn.windows = Object.entries(WINDOW_MINUTES).flatMap(([name, minutes]) => {
    const window = unifiedWindows?.[name]
    if (!window) return []
    return { minutes, usedPercent: Math.round(window.utilization * 100), resetsAt: fromEpochSeconds(window.resetsAt) }
  })
}

/** Its `subtype` says "success" even for an API error. A background subagent brings further results. */
function readResult(event: Event, turn: Turn): string {
  const perModel = Object.values(event.modelUsage ?? {})
  turn.total = sum(
    perModel.flatMap((own) => [own.inputTokens, own.outputTokens, own.cacheCreationInputTokens].map(count)),
  )
  const denied = (event.permission_denials ?? []).map((call) => callLine(call.tool_name, call.tool_input))
  turn.denied.push(...denied)
  turn.error = event.is_error ? event.result || event.subtype || 'error' : null
  turn.isLimited = event.is_error === true && event.api_error_status === 429
  return denied.map((call) => `Denied: ${call}`).join('\n')
}

export const claude: Adapter<Event> = {
  arguments: ({ checks, prefixes, extra }) => [
    ...['-p', '--output-format', 'stream-json', '--verbose'],
    ...['--permission-mode', 'acceptEdits', '--permission-prompts', 'none', ...extra],
    '--allowedTools',
    ...checks.map((check) => `Bash(${check})`),
    ...prefixes.map((prefix) => `Bash(${prefix} *)`),
  ],
  read(event, turn) {
    turn.session ||= event.session_id ?? ''
    if (event.type === 'assistant') return readAssistant(event, turn)
    if (event.type === 'rate_limit_event') return readLimits(event, turn)
    return event.type === 'result' ? readResult(event, turn) : undefined
  },
  pauseMinutes: 15,
}
