import { ChartColumn } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { viewerZone } from '../../../core/insights/days.ts'
import type { Durations, Metrics } from '../../../core/insights/metrics.ts'
import { useQuery } from '../../client/use-query.ts'
import { useToday } from '../../i18n/dates.ts'
import { useLanguage, useMessages } from '../../i18n/language.ts'
import { Button } from '../../ui/button.tsx'
import { EmptyState, ErrorState, LoadingState } from '../../ui/states.tsx'
import { ViewToolbar } from '../../ui/view-toolbar.tsx'
import { formatSpan } from './figures.ts'
import styles from './insights.module.css'
import { insightMessages } from './messages.ts'
import { Panels } from './panels.tsx'

/** Whole weeks, so that the first column is as full as the others. */
const YEAR = 52 * 7
const PERIODS = [7, 30, 90, YEAR]

function Headlines({ metrics: { throughput, cycleTime, leadTime, bugBounces } }: { metrics: Metrics }): ReactElement {
  const t = useMessages(insightMessages)
  const language = useLanguage()
  const timed = ({ medianHours, p85Hours }: Durations): { value: string; remark: string } =>
    medianHours === null || p85Hours === null
      ? { value: '–', remark: t.unmeasured }
      : { value: formatSpan(medianHours), remark: t.within(formatSpan(p85Hours)) }
  const share = bugBounces.rate?.toLocaleString(language, { style: 'percent' })
  const figures = [
    { name: t.shipped, value: throughput.total, remark: t.before(throughput.previousTotal) },
    { name: t.cycleTime, ...timed(cycleTime) },
    { name: t.leadTime, ...timed(leadTime) },
    { name: t.bounces, value: bugBounces.total, remark: share ? t.cameBack(share) : t.unmeasured },
  ]
  return (
    <dl className={styles.headlines}>
      {figures.map(({ name, value, remark }) => (
        <div key={name} className={styles.panel}>
          <dt>{name}</dt>
          <dd className={styles.value}>{value}</dd>
          <dd className={styles.remark}>{remark}</dd>
        </div>
      ))}
    </dl>
  )
}

function Figures({ sinceDays }: { sinceDays: number }): ReactElement {
  const t = useMessages(insightMessages)
  const { data, problem, reload } = useQuery('insight.metrics', { sinceDays, timeZone: viewerZone() })
  if (problem) return <ErrorState problem={problem} onRetry={reload} />
  if (!data) return <LoadingState />
  const leftOut = data.leftOut > 0 && t.leftOut(data.leftOut)
  if (data.throughput.total + data.ageing.count + data.bugBounces.total + data.priority.criticalNotStarted === 0) {
    return <EmptyState icon={ChartColumn} title={t.empty} description={leftOut || t.emptyHint} />
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else that takes the focus
    <div className={styles.insights} tabIndex={0}>
      <Headlines metrics={data} />
      <Panels metrics={data} />
      {leftOut && <p className={styles.remark}>{leftOut}</p>}
    </div>
  )
}

export function InsightsView(): ReactElement {
  const t = useMessages(insightMessages)
  const [sinceDays, setSinceDays] = useState(30)
  // The period moves on at midnight, though the board has not changed.
  const today = useToday()
  return (
    <>
      <ViewToolbar>
        {PERIODS.map((days) => (
          <Button key={days} variant="ghost" aria-pressed={days === sinceDays} onClick={() => setSinceDays(days)}>
            {days === YEAR ? t.year : t.days(days)}
          </Button>
        ))}
      </ViewToolbar>
      <Figures key={today} sinceDays={sinceDays} />
    </>
  )
}
