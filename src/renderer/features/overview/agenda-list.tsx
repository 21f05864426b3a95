import { type ReactElement, useState } from 'react'
import { authorNames, columnKindNames, sessionStateNames } from '../../../core/messages/names.ts'
import { formatTime } from '../../i18n/dates.ts'
import { useMessages } from '../../i18n/language.ts'
import { Button } from '../../ui/button.tsx'
import { classes } from '../../ui/classes.ts'
import { ColumnIcon } from '../../ui/icons.tsx'
import { ProgressRing } from '../../ui/progress.tsx'
import { PulseDot } from '../../ui/pulse-dot.tsx'
import { needNames } from '../card/messages.ts'
import { When } from '../card/when.tsx'
import styles from './agenda.module.css'
import type { AgendaItem, Group } from './agenda.ts'
import { overviewMessages } from './messages.ts'

const PAGE = 50
const EMPTY = { needsYou: 'noNeedsYou', running: 'noRunning', shipped: 'noShipped' } as const

function Row({ item, onOpen }: { item: AgendaItem; onOpen: () => unknown }): ReactElement {
  const t = useMessages(overviewMessages)
  const authors = useMessages(authorNames)
  const kinds = useMessages(columnKindNames)
  const states = useMessages(sessionStateNames)
  const needs = useMessages(needNames)
  const { card, project } = item
  const session = item.kind === 'session' ? item.session : undefined
  const need = session?.state === 'needs-you' ? session.need : null
  const client = session && authors[session.client]
  const status =
    item.kind === 'session'
      ? need
        ? needs[need.kind]
        : states[item.session.state]
      : item.kind !== 'done' && kinds[item.kind]
  return (
    <li>
      <button type="button" className={styles.item} onClick={onOpen}>
        <span className={styles.mark}>
          {item.kind === 'session' ? (
            <PulseDot state={item.session.state} decorative />
          ) : (
            <ColumnIcon kind={item.kind} />
          )}
        </span>
        <span className={classes('truncate', styles.title)} title={card?.title}>
          {card?.title ?? t.noCard(client ?? '')}
        </span>
        <span className={styles.end}>
          {item.kind === 'done' && formatTime(item.at)}
          {need ? <When at={need.at} /> : card?.progress?.total ? <ProgressRing {...card.progress} /> : null}
        </span>
        <span className={classes('truncate', styles.facts)}>
          {[`${project.name}${card ? ` #${card.num}` : ''}`, card && client, session?.machine, status]
            .filter(Boolean)
            .join(' · ')}
        </span>
        {need?.message && <span className={styles.need}>{need.message}</span>}
      </button>
    </li>
  )
}

interface AgendaListProps {
  group: Group
  items: AgendaItem[]
  /** How many rows it has until more are asked for. */
  shown: number
  onOpen: (item: AgendaItem) => unknown
  className?: string | undefined
}

export function AgendaList({ group, items, shown, onOpen, className }: AgendaListProps): ReactElement {
  const t = useMessages(overviewMessages)
  const [extra, setExtra] = useState(0)
  const limit = shown + extra
  return (
    <section className={className} aria-label={t[group]}>
      <h2 className={styles.heading}>
        {t[group]} <span>{items.length}</span>
      </h2>
      {items.length === 0 && <p className={styles.nothing}>{t[EMPTY[group]]}</p>}
      <ul>
        {items.slice(0, limit).map((item) => (
          <Row key={item.key} item={item} onOpen={() => onOpen(item)} />
        ))}
      </ul>
      {items.length > limit && (
        <Button variant="ghost" size="small" className={styles.more} onClick={() => setExtra(extra + PAGE)}>
          {t.more(Math.min(PAGE, items.length - limit))}
        </Button>
      )}
    </section>
  )
}
