import { localDay } from '../dates.ts'
import type { Turn } from './clients/adapter.ts'
import type { DispatchClient, DispatchSettings, Quota, QuotaWindow, Spent } from './model.ts'

const latestAfter = (now: string, times: (string | null)[]): string | null =>
  times
    .filter((time) => time !== null && time > now)
    .sort()
    .at(-1) ?? null

const resetsOf = (windows: QuotaWindow[], percent: number): string[] =>
  windows.filter(({ usedPercent }) => usedPercent >= percent).map(({ resetsAt }) => resetsAt)

/** When a client that is at or near a limit may be used again. */
export const pausedUntil = (quota: Quota, percent: number, now: string): string | null =>
  latestAfter(now, [quota.limitedUntil, ...resetsOf(quota.windows, percent)])

export function limitEnd(turn: Turn, pauseMinutes: number, now: string): string {
  const told = latestAfter(now, [turn.resetsAt, ...resetsOf(turn.windows, 100)])
  return told ?? new Date(Date.parse(now) + pauseMinutes * 60_000).toISOString()
}

/** A run that began before a limit was met, and reports later, does not lift it. */
export function withReport(all: Quota[], report: Quota): Quota[] {
  const known = all.find(({ client }) => client === report.client)
  const merged = {
    ...report,
    windows: report.windows.length > 0 ? report.windows : (known?.windows ?? []),
    limitedUntil: latestAfter(report.seenAt, [report.limitedUntil, known?.limitedUntil ?? null]),
  }
  return known ? all.map((own) => (own === known ? merged : own)) : [...all, merged]
}

export function isPaused(client: DispatchClient, all: Quota[], percent: number, now: string): boolean {
  return all.some((quota) => quota.client === client && pausedUntil(quota, percent, now) !== null)
}

export const spentToday = (spent: Spent, now: string): Spent =>
  spent.day === localDay(now) ? spent : { day: localDay(now), tokens: 0, seconds: 0 }

export const isDaySpent = ({ dayTokens, dayMinutes }: DispatchSettings, { tokens, seconds }: Spent): boolean =>
  tokens >= (dayTokens ?? Infinity) || seconds / 60 >= (dayMinutes ?? Infinity)
