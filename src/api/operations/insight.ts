import * as v from 'valibot'
import { type CalendarEntry, MOST_CALENDAR_DAYS } from '../../core/insights/calendar.ts'
import { dayIn, daysBetween } from '../../core/insights/days.ts'
import { type Metrics, MOST_DAYS } from '../../core/insights/metrics.ts'
import * as field from '../fields.ts'
import { returning } from '../operation.ts'

function isTimeZone(name: string): boolean {
  try {
    dayIn(name)
    return true
  } catch {
    return false
  }
}

/** The viewer's, where it may differ from that of the process that answers. */
const timeZone = v.optional(v.pipe(field.label, v.check(isTimeZone, 'must be a time zone such as Asia/Shanghai')))
const wholeDays = `must be a whole number of days from 1 to ${MOST_DAYS}`

export const insightOperations = {
  'insight.metrics': returning<Metrics>()(
    v.strictObject({
      sinceDays: v.optional(
        v.pipe(v.number(), v.integer(wholeDays), v.minValue(1, wholeDays), v.maxValue(MOST_DAYS, wholeDays)),
        7,
      ),
      timeZone,
    }),
  ),
  /** The command that resumes the last session that worked on the card. */
  'insight.resume': returning<string | null>()(v.strictObject({ card: field.cardReference })),
  /** Both days are included. */
  'insight.calendar': returning<CalendarEntry[]>()(
    v.pipe(
      v.strictObject({ from: field.day, to: field.day, timeZone }),
      v.check(
        ({ from, to }) => from <= to && daysBetween(from, to) < MOST_CALENDAR_DAYS,
        `must span from 1 to ${MOST_CALENDAR_DAYS} days`,
      ),
    ),
  ),
}
