import type { ReactElement } from 'react'
import { type Chapter, chaptersOf } from '../../../core/insights/arc.ts'
import { authorNames } from '../../../core/messages/names.ts'
import { formatDay, formatMoment } from '../../i18n/dates.ts'
import { useMessages } from '../../i18n/language.ts'
import { useColumns } from '../../stores/board.ts'
import { classes } from '../../ui/classes.ts'
import { CYCLE_ICONS } from './cycle-icons.ts'
import { describeEvent } from './describe-event.ts'
import { cardMessages, cycleNames } from './messages.ts'
import { useOpenCard } from './open-card.ts'
import { Section, useFew } from './section.tsx'
import { MarkdownEditor } from './text-editors.tsx'
import styles from './timeline.module.css'
import { When } from './when.tsx'

const SHOWN_EVENTS = 3

function ChapterView({ chapter }: { chapter: Chapter }): ReactElement {
  const t = useMessages(cardMessages)
  const names = useMessages(cycleNames)
  const authors = useMessages(authorNames)
  const { update } = useOpenCard()
  const columns = useColumns()
  const { cycle, kind, reason, shippedAt, writeup } = chapter
  const [events, showAll] = useFew([...chapter.events.entries()], SHOWN_EVENTS, 'last')
  const Icon = CYCLE_ICONS[kind]
  return (
    <li className={styles.chapter} data-kind={kind}>
      <span className={styles.emblem}>
        <Icon size={13} />
      </span>
      <p className={styles.headline}>
        <b>{names[kind]}</b>
        <span className="truncate" title={reason}>
          {reason}
        </span>
        {shippedAt && (
          <time dateTime={shippedAt} title={formatMoment(shippedAt)}>
            {t.shipped(formatDay(shippedAt))}
          </time>
        )}
      </p>
      {showAll}
      <ol>
        {events.map(([position, event]) => (
          <li key={position} className={styles.byline}>
            <span>
              <b title={event.session}>{event.name ?? authors[event.by]}</b> {describeEvent(event, columns)}
            </span>
            <When at={event.at} />
          </li>
        ))}
      </ol>
      <MarkdownEditor
        field={`writeups/${cycle}`}
        label={t.writeup}
        placeholder={t.writeupHint}
        className={classes(styles.writeup, !writeup && styles.unwritten)}
        remark={writeup?.draft && t.unconfirmed}
        value={writeup?.text ?? ''}
        store={(text, base) => update({ writeup: text, writeupCycle: cycle, base })}
      />
    </li>
  )
}

/** The card's life, cycle by cycle: ship, bug, fix, ship. */
export function Timeline(): ReactElement {
  const t = useMessages(cardMessages)
  const { card } = useOpenCard()
  const chapters = chaptersOf({ columns: useColumns() }, card)
  return (
    <Section title={t.timeline}>
      <ol className={styles.chapters}>
        {chapters.map((chapter) => (
          <ChapterView key={chapter.cycle} chapter={chapter} />
        ))}
      </ol>
    </Section>
  )
}
