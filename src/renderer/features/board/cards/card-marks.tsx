import { Bug, CalendarDays, Eye, History, Hourglass, Laptop, MessageSquare, Sparkles } from 'lucide-react'
import type { ReactElement } from 'react'
import { isFinished } from '../../../../core/board/columns.ts'
import type { Card } from '../../../../core/board/model.ts'
import type { Session } from '../../../../core/board/session.ts'
import { openLeavesOf, type Progress } from '../../../../core/board/subtask-tree.ts'
import { authorNames, sessionStateNames } from '../../../../core/messages/names.ts'
import { formatNearDay, useToday } from '../../../i18n/dates.ts'
import { useMessages } from '../../../i18n/language.ts'
import { useBoard } from '../../../stores/board.ts'
import { ProgressBar } from '../../../ui/progress.tsx'
import { PulseDot } from '../../../ui/pulse-dot.tsx'
import { messages } from '../messages.ts'
import styles from './card.module.css'

const CAPTURE_ICONS = { suggested: Sparkles, observed: Eye, replayed: History }

/** Whether the card is open as a bug, or else whether a rule made it. */
export function KindMark({ card }: { card: Card }): ReactElement | null {
  const t = useMessages(messages)
  if (openLeavesOf(card).some(({ subtask }) => subtask.kind === 'fix')) {
    return (
      <span className={styles.mark} data-tone="red">
        <Bug size={12} />
        {t.bug}
      </span>
    )
  }
  if (!card.capture) return null
  const Icon = CAPTURE_ICONS[card.capture]
  return (
    <span className={styles.mark} data-tone="purple">
      <Icon size={12} />
      {t[card.capture]}
    </span>
  )
}

export function DueMark({ due }: { due: string }): ReactElement {
  const t = useMessages(messages)
  const today = useToday()
  const day = formatNearDay(due)
  const tone = due < today ? 'red' : due === today ? 'amber' : undefined
  return (
    <span className={styles.mark} data-tone={tone} role="img" aria-label={t.due(day)}>
      <CalendarDays size={12} />
      {day}
    </span>
  )
}

export function WaitMark({ card }: { card: Card }): ReactElement | null {
  const t = useMessages(messages)
  const awaited = useBoard(({ header, cards }) =>
    card.links
      .flatMap(({ type, id }) => (type === 'depends-on' && cards.get(id)) || [])
      .filter((other) => header && !isFinished({ columns: header.columns }, other))
      .map(({ num }) => `#${num}`)
      .join(', '),
  )
  if (!awaited) return null
  return (
    <span className={styles.mark} data-tone="amber">
      <Hourglass size={12} />
      <span className="truncate">{t.waitsFor(awaited)}</span>
    </span>
  )
}

export function CommentMark({ count }: { count: number }): ReactElement {
  const t = useMessages(messages)
  return (
    <span className={styles.mark} role="img" aria-label={t.comments(count)}>
      <MessageSquare size={12} />
      {count}
    </span>
  )
}

interface PulseProps {
  session: Session
  /** The handle under which the card was claimed. */
  holder: string | undefined
  progress: Progress
}

export function Pulse({ session, holder, progress }: PulseProps): ReactElement {
  const states = useMessages(sessionStateNames)
  const clients = useMessages(authorNames)
  const { state, client, need, machine } = session
  return (
    <div className={styles.pulse} data-pulse={state}>
      <div className={styles.pulseLine}>
        <PulseDot state={state} decorative />
        <span className="truncate">{holder ?? clients[client]}</span>
        <span className={styles.state}>{states[state]}</span>
        {progress.total > 0 && <span className={styles.tally}>{`${progress.done}/${progress.total}`}</span>}
      </div>
      {machine && (
        <span className={styles.mark}>
          <Laptop size={12} />
          <span className="truncate">{machine}</span>
        </span>
      )}
      {state === 'needs-you' && need?.message && <p className={styles.need}>{need.message}</p>}
      {progress.total > 0 && <ProgressBar {...progress} />}
    </div>
  )
}
