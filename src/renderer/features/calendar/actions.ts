import type { CalendarEntry } from '../../../core/insights/calendar.ts'
import { calendarReport } from '../../../core/insights/report.ts'
import { attempt } from '../../client/call.ts'
import { formatDay } from '../../i18n/dates.ts'
import { currentLanguage, textsOf } from '../../i18n/language.ts'
import { useBoard } from '../../stores/board.ts'
import { showToast } from '../../stores/toasts.ts'
import { copyText } from '../../ui/clipboard.ts'
import { calendarMessages } from './messages.ts'

/** `Mar 1 – 7, 2027`, or one day. */
export function rangeName(days: string[]): string {
  const format = new Intl.DateTimeFormat(currentLanguage(), {
    year: 'numeric',
    month: 'short',
    day: 'numeric',
    timeZone: 'UTC',
  })
  return format.formatRange(new Date(days[0] ?? 0), new Date(days.at(-1) ?? 0))
}

export function copyReport(days: string[], entries: CalendarEntry[]): Promise<void> {
  const heading = `${useBoard.getState().header?.name} · ${rangeName(days)}`
  const covered = entries.filter(({ day }) => days.includes(day))
  return copyText(calendarReport(heading, covered, textsOf(calendarMessages)))
}

export async function setDue({ id, num }: Pick<CalendarEntry, 'id' | 'num'>, due: string | null): Promise<void> {
  if (!(await attempt('card.update', { cards: [id], due }))) return
  const t = textsOf(calendarMessages)
  showToast({ key: 'due', tone: 'success', title: due ? t.nowDue(num, formatDay(due)) : t.notDue(num) })
}
