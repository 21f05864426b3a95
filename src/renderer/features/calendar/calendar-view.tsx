import { ChevronLeft, ChevronRight, Copy } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { viewerZone } from '../../../core/insights/days.ts'
import { useQuery } from '../../client/use-query.ts'
import { formatDate, useToday } from '../../i18n/dates.ts'
import { useLanguage, useMessages } from '../../i18n/language.ts'
import { Button, IconButton } from '../../ui/button.tsx'
import { ErrorState, LoadingState } from '../../ui/states.tsx'
import { ViewToolbar } from '../../ui/view-toolbar.tsx'
import { copyReport, rangeName } from './actions.ts'
import styles from './calendar.module.css'
import { DayDetail } from './day-detail.tsx'
import { Filters, matching, NO_FILTER } from './filters.tsx'
import { Grid } from './grid.tsx'
import { calendarMessages } from './messages.ts'
import { periodAround, type Span, stepped } from './period.ts'

export function CalendarView(): ReactElement {
  const t = useMessages(calendarMessages)
  const today = useToday()
  const [span, setSpan] = useState<Span>('month')
  const [cursor, setCursor] = useState(today)
  const [selected, setSelected] = useState(false)
  const [filter, setFilter] = useState(NO_FILTER)
  const { weeks, days } = periodAround(cursor, span, useLanguage())
  const range = { from: weeks[0]?.[0] ?? cursor, to: weeks.at(-1)?.[6] ?? cursor }
  const { data, problem, reload } = useQuery('insight.calendar', { ...range, timeZone: viewerZone() })
  const entries = matching(data ?? [], filter).filter(({ kind }) => !filter.hidden.includes(kind))

  function select(day: string): void {
    setSelected(!(selected && day === cursor))
    setCursor(day)
  }

  return (
    <div className={styles.calendar}>
      <ViewToolbar>
        {(['month', 'week'] as const).map((choice) => (
          <Button key={choice} variant="ghost" aria-pressed={choice === span} onClick={() => setSpan(choice)}>
            {t[choice]}
          </Button>
        ))}
        <Button icon={Copy} disabled={!data} onClick={() => copyReport(days, entries)}>
          {t.copyReport}
        </Button>
      </ViewToolbar>
      <div className={styles.bar}>
        <IconButton icon={ChevronLeft} label={t.previous} onClick={() => setCursor(stepped(cursor, span, -1))} />
        <Button onClick={() => setCursor(today)}>{t.today}</Button>
        <IconButton icon={ChevronRight} label={t.next} onClick={() => setCursor(stepped(cursor, span, 1))} />
        <h2 aria-live="polite">
          {span === 'month' ? formatDate(cursor, { year: 'numeric', month: 'long' }) : rangeName(days)}
        </h2>
        <Filters entries={data?.filter(({ day }) => days.includes(day)) ?? []} filter={filter} onChange={setFilter} />
      </div>
      {problem ? (
        <ErrorState problem={problem} onRetry={reload} />
      ) : !data ? (
        <LoadingState />
      ) : (
        <div className={styles.body}>
          <Grid {...{ weeks, days, entries, cursor, selected }} onCursor={setCursor} onSelect={select} />
          {selected && (
            <DayDetail
              day={cursor}
              week={weeks.find((week) => week.includes(cursor)) ?? days}
              entries={entries}
              onClose={() => setSelected(false)}
            />
          )}
        </div>
      )}
    </div>
  )
}
