import { ChevronRight } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import type { CardPage } from '../../../api/operations/card.ts'
import type { CardSummary } from '../../../core/board/card-view.ts'
import type { Group, Outline } from '../../../core/board/outline.ts'
import { formatNearDay } from '../../i18n/dates.ts'
import { useMessages } from '../../i18n/language.ts'
import { openCard } from '../../stores/route.ts'
import { Button } from '../../ui/button.tsx'
import { PriorityIcon } from '../../ui/icons.tsx'
import { ProgressBar } from '../../ui/progress.tsx'
import { CardLine } from '../card/card-line.tsx'
import { messages } from './messages.ts'
import styles from './plan.module.css'

export function ReadyQueue({ page, onMore }: { page: CardPage; onMore: () => void }): ReactElement {
  const t = useMessages(messages)
  return (
    <section aria-label={t.ready}>
      <h2>{t.ready}</h2>
      {page.cards.length === 0 && <p className={styles.hint}>{t.nothingReady}</p>}
      <ol>
        {page.cards.map(({ id, num, title, priority, serviceClass }, index) => (
          <li key={id}>
            <button type="button" className={styles.row} title={title} onClick={() => openCard(id)}>
              <span className={styles.place}>{index + 1}</span>
              <span className={styles.quiet}>#{num}</span>
              <span className={`truncate ${styles.fill}`}>{title}</span>
              {serviceClass !== 'standard' && (
                <span className={styles.service} data-class={serviceClass}>
                  {t[serviceClass]}
                </span>
              )}
              {priority && <PriorityIcon priority={priority} size={13} />}
            </button>
          </li>
        ))}
      </ol>
      {page.more && (
        <Button size="small" variant="ghost" onClick={onMore}>
          {t.showMore}
        </Button>
      )}
    </section>
  )
}

const cardRow = (card: CardSummary): ReactElement => (
  <li key={card.id}>
    <button type="button" className={styles.row} onClick={() => openCard(card.id)}>
      <CardLine card={card} />
    </button>
  </li>
)

function GroupItem({ name, due, progress, open }: Group & { name: string; due?: string | null }): ReactElement {
  const t = useMessages(messages)
  const [expanded, setExpanded] = useState(false)
  return (
    <li className={styles.group} data-finished={open.length === 0 || undefined}>
      <button type="button" className={styles.row} aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
        <ChevronRight size={14} />
        <span className={`truncate ${styles.fill}`}>{name}</span>
        {due && <span className={styles.quiet}>{formatNearDay(due)}</span>}
        <span className={styles.quiet}>{`${progress.done}/${progress.total}`}</span>
      </button>
      <div className={styles.progress}>
        <ProgressBar {...progress} />
      </div>
      {expanded && (open.length > 0 ? <ul>{open.map(cardRow)}</ul> : <p className={styles.hint}>{t.allDone}</p>)}
    </li>
  )
}

export function Groups({ outline: { milestones, parents } }: { outline: Outline }): ReactElement[] {
  const t = useMessages(messages)
  const sections = {
    milestones: milestones.map((group) => <GroupItem key={group.name} {...group} />),
    parents: parents.map(({ card, ...group }) => (
      <GroupItem key={card.id} name={`#${card.num} ${card.title}`} {...group} />
    )),
  }
  return (['milestones', 'parents'] as const)
    .filter((kind) => sections[kind].length > 0)
    .map((kind) => (
      <section key={kind} aria-label={t[kind]}>
        <h2>{t[kind]}</h2>
        <ul>{sections[kind]}</ul>
      </section>
    ))
}
