import { addDays, addMonths, weekOf, weeksOfMonth } from '../../../core/insights/days.ts'
import type { Language } from '../../../core/messages/catalogue.ts'

export type Span = 'month' | 'week'

export interface Period {
  /** The rows of the grid. */
  weeks: string[][]
  /** The period's own days, without those of other months that fill its first and last week. */
  days: string[]
}

const MONDAY = 1

/** As is usual where the person is. Firefox cannot tell. */
function firstWeekday(language: Language): number {
  const locale: Intl.Locale & { getWeekInfo?: () => { firstDay: number } } = new Intl.Locale(
    language === 'en' ? navigator.language : language,
  )
  return locale.getWeekInfo?.().firstDay ?? MONDAY
}

export function periodAround(day: string, span: Span, language: Language): Period {
  const first = firstWeekday(language)
  const weeks = span === 'week' ? [weekOf(day, first)] : weeksOfMonth(day, first)
  return { weeks, days: weeks.flat().filter((other) => span === 'week' || other.startsWith(day.slice(0, 8))) }
}

export const stepped = (day: string, span: Span, steps: number): string =>
  span === 'week' ? addDays(day, steps * 7) : addMonths(day, steps)
