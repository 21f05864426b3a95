import { DAY_MS, localDay } from '../dates.ts'

// A day is `YYYY-MM-DD`. Arithmetic on days runs in UTC, where every day has 24 hours.

/** Tells on which calendar day a moment falls. */
export type DayOf = (moment: string) => string

export const addDays = (day: string, count: number): string =>
  new Date(Date.parse(day) + count * DAY_MS).toISOString().slice(0, 10)

export const daysBetween = (from: string, to: string): number => (Date.parse(to) - Date.parse(from)) / DAY_MS

export const daysFrom = (first: string, count: number): string[] =>
  Array.from({ length: count }, (_, index) => addDays(first, index))

/** The same date in another month, or that month's last. */
export function addMonths(day: string, count: number): string {
  const date = new Date(day)
  const inMonth = (months: number, dayOfMonth: number): number =>
    Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + months, dayOfMonth)
  return new Date(Math.min(inMonth(count, date.getUTCDate()), inMonth(count + 1, 0))).toISOString().slice(0, 10)
}

/** `firstWeekday` is 1 for Monday and 7 for Sunday. */
export function weekOf(day: string, firstWeekday: number): string[] {
  return daysFrom(addDays(day, -((new Date(day).getUTCDay() - firstWeekday + 7) % 7)), 7)
}

/** The whole weeks that cover a day's month. */
export function weeksOfMonth(day: string, firstWeekday: number): string[][] {
  const first = `${day.slice(0, 7)}-01`
  const nextMonth = addMonths(first, 1)
  const weeks = Array.from({ length: 6 }, (_, index) => weekOf(addDays(first, index * 7), firstWeekday))
  return weeks.filter(([start = '']) => start < nextMonth)
}

/** A browser may be in another zone than the process that serves it. Without a zone, this process's applies. */
export function dayIn(timeZone: string | undefined): DayOf {
  if (timeZone === undefined) return localDay
  const format = new Intl.DateTimeFormat('en-US', { timeZone, year: 'numeric', month: '2-digit', day: '2-digit' })
  return (moment) => format.format(new Date(moment)).replace(/^(\d+)\/(\d+)\/(\d+)$/, '$3-$1-$2')
}

/** A test for moments that fall on these days. It spares `dayOf`, which is slow, those that are clearly outside. */
export function dayWithin(first: string, last: string, dayOf: DayOf): (moment: string) => string | undefined {
  const [earliest, latest] = [earliestMoment(first), addDays(last, 2)]
  return (moment) => {
    if (moment < earliest || moment > latest) return undefined
    const day = dayOf(moment)
    return day >= first && day <= last ? day : undefined
  }
}

/** In no zone does the day begin before this. */
export const earliestMoment = (day: string): string => addDays(day, -1)

/** The zone of the process that asks. A system with no proper zone set has none to name. */
export function viewerZone(): string | undefined {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions()
  return timeZone === 'Etc/Unknown' ? undefined : timeZone
}
