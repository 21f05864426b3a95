import { count } from '../../transcripts/records.ts'
import { type Adapter, callLine, type Turn } from './adapter.ts'

interface Event {
  type: string
  session_id?: string
  role?: string
  content?: string
  message?: string
  tool_name: string
  parameters?: Record<string, unknown>
  status?: string
  error?: { type?: string; message: string }
  stats?: Record<string, unknown>
}

const LIMIT = /quota|rate limit|RESOURCE_EXHAUSTED|\b429\b/i
const DENIALS = ['policy_violation', 'tool_not_registered']

function readResult({ status, error, stats = {} }: Event, turn: Turn): string {
  turn.total = count(stats.total_tokens) - count(stats.cached)
  turn.error = status === 'success' ? null : (error?.message ?? 'error')
  turn.isLimited = LIMIT.test(turn.error ?? '')
  return [turn.message, turn.error].filter(Boolean).join('\n')
}

export const gemini: Adapter<Event> = {
  // The mode `auto_edit` would allow fetching from the web too.
  arguments: ({ checks, prefixes, extra }) => [
    ...['--output-format', 'stream-json', '--skip-trust', ...extra],
    '--allowed-tools',
    ['write_file', 'replace', ...[...checks, ...prefixes].map((command) => `run_shell_command(${command})`)].join(),
  ],
  read(event, turn) {
    turn.session ||= event.session_id ?? ''
    // A reply comes in pieces, and is logged whole when something else follows it.
    if (event.type === 'message' && event.role === 'assistant') turn.message += event.content ?? ''
    if (event.type === 'tool_use') {
      const said = turn.message
      turn.message = ''
      return `${said}\n> ${callLine(event.tool_name, event.parameters)}`.trim()
    }
    if (event.type === 'tool_result' && event.error) {
      if (DENIALS.includes(event.error.type ?? '')) turn.denied.push(event.error.message)
      return event.error.message
    }
    return event.type === 'result' ? readResult(event, turn) : event.message
  },
  pauseMinutes: 60,
}
