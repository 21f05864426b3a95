import type { QuotaStatus } from '../api/operations/dispatch.ts'
import type { Language } from '../core/messages/catalogue.ts'
import { clientNames, RESET_TIME, usageMessages } from '../core/messages/dispatch.ts'

/** For the tray: a line for each usage window, and one for each client that is paused. */
export function usageLines(usage: QuotaStatus[], language: Language): string[] {
  const t = usageMessages[language]
  const timeOf = (moment: string): string => new Date(moment).toLocaleString(language, RESET_TIME)
  return usage.flatMap(({ client, windows, pausedUntil }) =>
    [
      ...(pausedUntil ? [t.paused(timeOf(pausedUntil))] : []),
      ...windows.map(
        ({ minutes, usedPercent, resetsAt }) =>
          `${t.window(minutes)} ${Math.round(usedPercent)}% · ${t.resets(timeOf(resetsAt))}`,
      ),
    ].map((text) => `${clientNames[language][client]} · ${text}`),
  )
}
