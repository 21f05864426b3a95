import type { ReactElement, ReactNode } from 'react'
import { type Metrics, STUCK_AFTER_DAYS } from '../../../core/insights/metrics.ts'
import { useMessages } from '../../i18n/language.ts'
import { classes } from '../../ui/classes.ts'
import { CardBars, ColumnChart, Legend } from './charts.tsx'
import { columnsOverTime, formatSpan, isWeekly } from './figures.ts'
import styles from './insights.module.css'
import { insightMessages } from './messages.ts'

const COLOURS = { plain: 'var(--accent)', bug: 'var(--red)', late: 'var(--needs-you)' }

interface PanelProps {
  title: string
  hint: string
  /** Shown instead of the children, where there is nothing to draw. */
  empty: string | false
  aside?: ReactNode
  wide?: boolean
  children: ReactNode
}

export function Panel({ title, hint, empty, aside, wide, children }: PanelProps): ReactElement {
  return (
    <section className={classes(styles.panel, wide && styles.wide)} aria-label={title}>
      <div className={styles.heading}>
        <h2>{title}</h2>
        <p>{hint}</p>
        {!empty && aside}
      </div>
      {empty ? <p className={styles.nothing}>{empty}</p> : children}
    </section>
  )
}

export function Panels({ metrics }: { metrics: Metrics }): ReactElement {
  const t = useMessages(insightMessages)
  const { throughput, cycleTime, ageing, bugBounces, priority } = metrics
  const shipSeries = [
    { name: t.work, colour: COLOURS.plain },
    { name: t.fixes, colour: COLOURS.bug },
  ]
  return (
    <div className={styles.panels}>
      <Panel
        wide
        title={t.throughput}
        hint={isWeekly(metrics.sinceDays) ? t.perWeek : t.perDay}
        empty={throughput.total === 0 && t.noShips}
        aside={<Legend series={shipSeries} />}
      >
        <ColumnChart
          axis={t.period}
          series={shipSeries}
          columns={columnsOverTime(throughput.perDay, [({ count, fixes }) => count - fixes, ({ fixes }) => fixes])}
        />
      </Panel>
      <Panel title={t.cycleTime} hint={t.cycleHint} empty={cycleTime.count === 0 && t.noStarts}>
        <ColumnChart
          axis={t.cycleTime}
          series={[{ name: t.ships, colour: COLOURS.plain }]}
          columns={cycleTime.bands.map(({ underHours, count }) => ({
            label: underHours === null ? t.longer : t.under(formatSpan(underHours)),
            values: [count],
          }))}
        />
      </Panel>
      <Panel
        title={t.ageing}
        hint={t.ageingHint(ageing.count, ageing.stuck, STUCK_AFTER_DAYS)}
        empty={ageing.count === 0 && t.noAgeing}
      >
        <CardBars
          scale={STUCK_AFTER_DAYS}
          bars={ageing.cards.map(({ days, ...card }) => ({
            card,
            value: days,
            text: formatSpan(days * 24),
            colour: days >= STUCK_AFTER_DAYS ? COLOURS.late : COLOURS.plain,
            remark: days >= STUCK_AFTER_DAYS && t.stuck,
          }))}
        />
      </Panel>
      <Panel title={t.bounces} hint={t.bouncesHint} empty={bugBounces.total === 0 && t.noBounces}>
        <ColumnChart
          axis={t.period}
          series={[{ name: t.bounces, colour: COLOURS.bug }]}
          columns={columnsOverTime(bugBounces.perDay, [({ count }) => count])}
        />
        <CardBars
          scale={3}
          bars={bugBounces.cards.map(({ bounces, ...card }) => ({
            card,
            value: bounces,
            text: t.times(bounces),
            colour: COLOURS.bug,
          }))}
        />
      </Panel>
      <Panel
        title={t.drift}
        hint={t.driftHint(priority.criticalNotStarted, priority.openCritical)}
        empty={priority.criticalNotStarted === 0 && t.noDrift}
      >
        <CardBars
          scale={STUCK_AFTER_DAYS}
          bars={priority.drifting.map(({ days, overtakenBy, ...card }) => ({
            card,
            value: days,
            text: formatSpan(days * 24),
            colour: COLOURS.late,
            remark: overtakenBy > 0 && t.overtaken(overtakenBy),
          }))}
        />
      </Panel>
    </div>
  )
}
