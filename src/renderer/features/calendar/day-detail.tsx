import { CalendarClock, CalendarDays, CalendarRange, Copy, Plus, X } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { columnOf, isClosedKind } from '../../../core/board/columns.ts'
import { type CalendarEntry, ENTRY_KINDS } from '../../../core/insights/calendar.ts'
import { formatDate, formatTime, useToday } from '../../i18n/dates.ts'
import { useMessages } from '../../i18n/language.ts'
import { commonMessages } from '../../i18n/messages.ts'
import { useColumns } from '../../stores/board.ts'
import { openCard } from '../../stores/route.ts'
import { Button, IconButton } from '../../ui/button.tsx'
import { EmptyState } from '../../ui/states.tsx'
import { CardPicker } from '../card/card-picker.tsx'
import { DuePicker } from '../card/due-picker.tsx'
import { Markdown } from '../card/markdown.tsx'
import { Popover } from '../card/popover.tsx'
import { copyReport, setDue } from './actions.ts'
import styles from './calendar.module.css'
import { KindIcon, keyOf } from './entry.tsx'
import { calendarMessages } from './messages.ts'

/** An import can put thousands of cards on one day. */
const PAGE = 30

function Row({ entry }: { entry: CalendarEntry }): ReactElement {
  const t = useMessages(calendarMessages)
  return (
    <li className={styles.entry}>
      <KindIcon kind={entry.kind} cycleKind={entry.cycleKind} />
      <button type="button" className={styles.entryTitle} onClick={() => openCard(String(entry.num))}>
        <small>#{entry.num}</small> {entry.title}
      </button>
      {entry.kind === 'shipped' ? (
        <time dateTime={entry.at}>{formatTime(entry.at)}</time>
      ) : (
        <DuePicker
          due={entry.due}
          onChange={(due) => setDue(entry, due)}
          trigger={<IconButton size="small" icon={CalendarClock} label={t.changeDue(entry.num)} />}
        />
      )}
      {entry.summary && <Markdown text={entry.summary} className={styles.summary} />}
    </li>
  )
}

function Group({ title, entries }: { title: string; entries: CalendarEntry[] }): ReactElement | null {
  const t = useMessages(calendarMessages)
  const [limit, setLimit] = useState(PAGE)
  if (entries.length === 0) return null
  return (
    <section>
      <h3>
        {title} <span>{entries.length}</span>
      </h3>
      <ul>
        {entries.slice(0, limit).map((entry) => (
          <Row key={keyOf(entry)} entry={entry} />
        ))}
      </ul>
      {entries.length > limit && (
        <Button variant="ghost" size="small" onClick={() => setLimit(limit + PAGE)}>
          {t.more(entries.length - limit)}
        </Button>
      )}
    </section>
  )
}

interface DayDetailProps {
  day: string
  week: string[]
  /** Those of every day in view. */
  entries: CalendarEntry[]
  onClose: () => void
}

export function DayDetail({ day, week, entries, onClose }: DayDetailProps): ReactElement {
  const t = useMessages(calendarMessages)
  const common = useMessages(commonMessages)
  const columns = useColumns()
  const today = useToday()
  const own = entries.filter((entry) => entry.day === day)
  const title = formatDate(day, { weekday: 'long', month: 'short', day: 'numeric' })
  return (
    <aside className={styles.detail} aria-label={title}>
      <div className={styles.detailHeading}>
        <h2>{title}</h2>
        <IconButton icon={Copy} label={t.copyDay} onClick={() => copyReport([day], entries)} />
        <IconButton icon={CalendarRange} label={t.copyWeek} onClick={() => copyReport(week, entries)} />
        <IconButton icon={X} label={common.close} onClick={onClose} />
      </div>
      <div key={day} className={styles.groups}>
        {own.length === 0 && <EmptyState icon={CalendarDays} title={t.emptyDay} description={t.emptyDayHint} />}
        {ENTRY_KINDS.map((kind) => (
          <Group
            key={kind}
            title={kind === 'due' && day < today ? t.overdue : t[kind]}
            entries={own.filter((entry) => entry.kind === kind)}
          />
        ))}
      </div>
      <Popover
        label={t.makeDue}
        trigger={
          <Button icon={Plus} className={styles.makeDue}>
            {t.makeDue}
          </Button>
        }
      >
        {(close) => (
          <CardPicker
            accepts={(card) => !isClosedKind(columnOf({ columns }, card).kind)}
            onPick={(card) => setDue(card, day).then(close)}
          />
        )}
      </Popover>
    </aside>
  )
}
