import type { AgentClient, Source } from '../board/model.ts'
import { counted, oneLine, shorten } from '../text.ts'

export interface Found {
  /** The local day on which the card was finished or made, or the message was written. */
  day: string
  /** The part of the text that best answers the question; empty for a card that has only a title. */
  passage: string
  /** Set when several projects were searched. */
  project?: { root: string; name: string }
}

export interface CardHit extends Found {
  kind: 'card'
  num: number
  title: string
  column: string
  source: Pick<Source, 'format' | 'id'> | null
}

export interface ChatHit extends Found {
  kind: 'chat'
  num: null
  source: null
  client: AgentClient
  session: string
  role: 'user' | 'assistant'
  /** The transcript that holds the message. */
  file: string
}

/** One of Claude Code's memories of the project. */
export interface RememberedHit extends Found {
  kind: 'memory'
  num: null
  source: null
  id: string
  title: string
  file: string
}

export type RecallHit = CardHit | ChatHit | RememberedHit

export interface RecallAnswer {
  /** Best first. */
  hits: RecallHit[]
  /** The first and last day that the question named, if it named a time. */
  period: { from: string; to: string } | null
  /** Projects that could not be searched. */
  skipped: { root: string; reason: string }[]
}

const TITLE_WIDTH = 100

function headline(hit: RecallHit, emphasise: (text: string) => string): string {
  const project = hit.project ? `${hit.project.name} ` : ''
  if (hit.kind === 'memory') return `${emphasise(`${project}Memory`)} ${shorten(hit.title, TITLE_WIDTH)} (${hit.day})`
  if (hit.kind === 'chat') {
    const speaker = hit.role === 'user' ? `to ${hit.client}` : `from ${hit.client}`
    return `${emphasise(`${project}Chat`)} ${speaker} (session ${hit.session.slice(0, 8)}, ${hit.day})`
  }
  return `${emphasise(`${project}#${hit.num}`)} ${shorten(oneLine(hit.title), TITLE_WIDTH)} (${hit.column}, ${hit.day})`
}

export interface Wording {
  /** How this interface reads a whole card, such as `pb show 12`. */
  readCard(hit: CardHit): string
  /** What to try when nothing was found. */
  widen: string
  emphasise?(text: string): string
}

/** An answer as the CLI and the MCP tool print it. */
export function describeAnswer({ hits, period, skipped }: RecallAnswer, wording: Wording): string {
  const { readCard, widen, emphasise = String } = wording
  const card = hits.find((hit) => hit.kind === 'card')
  const chat = hits.find((hit) => hit.kind === 'chat')
  const memory = hits.find((hit) => hit.kind === 'memory')
  return [
    period && `Time: ${period.from === period.to ? period.from : `${period.from} to ${period.to}`}`,
    ...hits.flatMap((hit) => [headline(hit, emphasise), hit.passage && `  ${hit.passage}`]),
    hits.length === 0 && `Nothing matches. ${widen}`,
    card && `Read a card: ${readCard(card)}`,
    chat && `The first chat is in ${chat.file}`,
    memory && `The first memory is ${memory.file}`,
    skipped.length > 0 && `Could not search ${counted(skipped.length, 'project')}:`,
    ...skipped.map(({ root, reason }) => `  ${root}: ${reason}`),
  ]
    .filter(Boolean)
    .join('\n')
}
