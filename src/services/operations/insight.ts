import { calendarEntries } from '../../core/insights/calendar.ts'
import { dayIn } from '../../core/insights/days.ts'
import { metricsOf } from '../../core/insights/metrics.ts'
import { type Handlers, read } from './context.ts'

export { insightOperations as operations } from '../../api/operations/insight.ts'

export const handlers: Handlers<'insight'> = {
  'insight.metrics': async ({ sinceDays, timeZone }, context) =>
    metricsOf(await read(context), sinceDays, new Date().toISOString(), dayIn(timeZone)),

  'insight.calendar': async ({ from, to, timeZone }, context) =>
    calendarEntries(await read(context), from, to, dayIn(timeZone)),
}
