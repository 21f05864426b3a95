const TIME = String.raw`(\d{1,2})(?::([0-5]\d))?`
const SPAN = new RegExp(String.raw`^${TIME}\s*[-–—~]\s*${TIME}$`)
const DAY_MINUTES = 24 * 60

/** Minutes after midnight. */
export function parseQuietHours(text: string): { from: number; to: number } | undefined {
  const match = SPAN.exec(text.normalize('NFKC').trim())
  if (!match) return undefined
  const minuteAt = (group: number): number => Number(match[group]) * 60 + Number(match[group + 1] ?? 0)
  const [from, to] = [minuteAt(1), minuteAt(3)]
  return from !== to && from < DAY_MINUTES && to <= DAY_MINUTES ? { from, to } : undefined
}

export function isQuiet(quietHours: string | null, now: Date): boolean {
  const span = parseQuietHours(quietHours ?? '')
  if (!span) return false
  const minute = now.getHours() * 60 + now.getMinutes()
  return span.from < span.to ? minute >= span.from && minute < span.to : minute >= span.from || minute < span.to
}
