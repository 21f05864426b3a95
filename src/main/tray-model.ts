import type { Destination } from '../api/events.ts'
import type { ProjectSummary } from '../api/operations/project.ts'
import type { Pulse, Session } from '../core/board/session.ts'
import type { Messages } from './messages.ts'
import { cardLabel, describeNeed, projectLabel } from './wording.ts'

const TITLE_LENGTH = 52
const MOST_SESSIONS = 40
const MOST_REVIEWS = 5

export type TrayState = 'idle' | 'working' | 'needs-you'

export interface TrayEntry {
  label: string
  mark: TrayState | 'review' | null
  destination: Destination
}

/** All that the tray shows. It is redrawn only when this changes, which a mere heartbeat does not do. */
export interface TrayModel {
  state: TrayState
  needingYou: number
  status: string
  sections: { heading: string; entries: TrayEntry[] }[]
}

const markOf = ({ state }: Session): TrayState => (state === 'ended' ? 'idle' : state)

/** Each pulsing card, and each session that needs the person though it has no card. */
function sessionEntries({ root, name, sessions, pulses }: ProjectSummary, messages: Messages): TrayEntry[] {
  const entry = (session: Session, pulse?: Pulse): TrayEntry => {
    const parts = [
      projectLabel(name),
      pulse && cardLabel(pulse, TITLE_LENGTH),
      pulse && pulse.progress.total > 0 && `${pulse.progress.done}/${pulse.progress.total}`,
      session.machine && projectLabel(session.machine),
      session.state === 'needs-you' && describeNeed(session, messages),
    ]
    const destination = { project: root, ...(pulse && { card: String(pulse.num) }) }
    return { label: parts.filter(Boolean).join(' · '), mark: markOf(session), destination }
  }
  const cardless = sessions.filter(
    ({ id, state }) => state === 'needs-you' && !pulses.some(({ session }) => session.id === id),
  )
  return [
    ...pulses.toSorted((a, b) => a.num - b.num).map((pulse) => entry(pulse.session, pulse)),
    ...cardless.map((session) => entry(session)),
  ]
}

function reviewEntries({ root, name, inReview }: ProjectSummary): TrayEntry[] {
  return inReview.map((card) => ({
    label: `${projectLabel(name)} · ${cardLabel(card, TITLE_LENGTH)}`,
    mark: 'review',
    destination: { project: root, card: String(card.num) },
  }))
}

export function trayModel(projects: ProjectSummary[], messages: Messages): TrayModel {
  const entries = projects.flatMap((project) => sessionEntries(project, messages))
  const needing = entries.filter(({ mark }) => mark === 'needs-you')
  const running = entries.filter(({ mark }) => mark !== 'needs-you')
  const atMost = (limit: number, all: TrayEntry[]): TrayEntry[] =>
    all.length <= limit
      ? all
      : [...all.slice(0, limit), { label: messages.more(all.length - limit), mark: null, destination: {} }]
  const counts = [
    needing.length > 0 && messages.countNeedingYou(needing.length),
    running.length > 0 && messages.countInProgress(running.length),
  ]
  return {
    state: needing.length > 0 ? 'needs-you' : running.some(({ mark }) => mark === 'working') ? 'working' : 'idle',
    needingYou: needing.length,
    status: counts.filter(Boolean).join(' · ') || messages.nothingRunning,
    sections: [
      { heading: messages.needsYou, entries: atMost(MOST_SESSIONS, needing) },
      { heading: messages.inProgress, entries: atMost(MOST_SESSIONS, running) },
      { heading: messages.inReview, entries: atMost(MOST_REVIEWS, projects.flatMap(reviewEntries)) },
    ].filter((section) => section.entries.length > 0),
  }
}
