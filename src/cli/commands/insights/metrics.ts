import {
  type AgedCard,
  type Durations,
  type Metrics,
  STUCK_AFTER_DAYS,
  spanOf,
} from '../../../core/insights/metrics.ts'
import { counted } from '../../../core/text.ts'
import { defineCommand } from '../../command.ts'
import { cardName } from '../../output/cards.ts'
import { paint } from '../../output/terminal.ts'

const SHOWN = 3
const BARS = '·▁▂▃▄▅▆▇█'
const MOST_BARS = 31
const UNITS = { minute: 'min', hour: 'h', day: 'd' }

function span(hours: number): string {
  const { value, unit } = spanOf(hours)
  return `${value} ${UNITS[unit]}`
}

function sparkline(counts: number[]): string {
  const most = Math.max(...counts)
  if (most === 0 || counts.length > MOST_BARS) return ''
  return ` ${counts.map((count) => BARS[Math.ceil((count / most) * (BARS.length - 1))]).join('')}`
}

function durations({ count, medianHours, p85Hours }: Durations): string {
  if (medianHours === null || p85Hours === null) return 'nothing to measure yet'
  return `median ${span(medianHours)}, 85% within ${span(p85Hours)} (${counted(count, 'ship')})`
}

function metricsText(metrics: Metrics): string {
  const { throughput, ageing, bugBounces, priority, leftOut } = metrics
  const row = (label: string, text: string): string => `${paint('bold', label.padEnd(16))}${text}`
  const cards = <Card extends Omit<AgedCard, 'days'>>(list: Card[], remark: (card: Card) => string): string[] =>
    list.slice(0, SHOWN).map((card) => `  ${cardName(card)} ${paint('dim', `(${remark(card)})`)}`)
  const rate = bugBounces.rate === null ? '' : `; ${Math.round(bugBounces.rate * 100)}% of ships came back`
  return [
    `Last ${counted(metrics.sinceDays, 'day')}`,
    row(
      'Throughput',
      `${throughput.total} shipped, ${throughput.perDayAvg} a day (${throughput.previousTotal} the period before)${sparkline(throughput.perDay.map(({ count }) => count))}`,
    ),
    row('Cycle time', durations(metrics.cycleTime)),
    row('Lead time', durations(metrics.leadTime)),
    row('Under way', `${counted(ageing.count, 'card')}, ${ageing.stuck} stuck for ${STUCK_AFTER_DAYS} days or more`),
    ...cards(ageing.cards, ({ days, column }) => `${span(days * 24)} in ${column}`),
    row('Bug bounces', `${bugBounces.total}${rate}`),
    ...cards(bugBounces.cards, ({ bounces }) => counted(bounces, 'time')),
    row(
      'Priority drift',
      `${priority.criticalNotStarted} of ${priority.openCritical} critical not started; ${priority.openMid} mid open`,
    ),
    ...cards(priority.drifting, ({ days, overtakenBy }) => `waiting ${span(days * 24)}, overtaken by ${overtakenBy}`),
    ...(leftOut > 0 ? [paint('dim', `Left out: ${counted(leftOut, 'imported or replayed ship')}.`)] : []),
  ].join('\n')
}

export const command = defineCommand({
  usage: '',
  arity: [0, 0],
  details: 'Days are calendar days in local time, today included. Imported and replayed history is left out.',
  options: { 'since-days': { value: 'N', number: true, help: 'How many days to cover (default 7)' } },
  examples: ['pb metrics', 'pb metrics --since-days 30 --json'],
  async run({ options, perform }) {
    const metrics = await perform('insight.metrics', { sinceDays: options['since-days'] })
    return { json: metrics, text: () => metricsText(metrics) }
  },
})
