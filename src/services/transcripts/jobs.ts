import { type Period, spendingIn } from '../../core/transcripts/spending.ts'
import { historyOf, projectsWithHistory } from '../replay/history.ts'
import type { Catalogue } from './catalogue.ts'
import { promptTimesOf, usageOf } from './ledger.ts'
import type { ScanProgress } from './refresh.ts'

/** What can be asked of the index from another thread. Each job gets it freshly brought up to date. */
export const JOBS = {
  projects: (catalogue, { days }: { days: number }) => projectsWithHistory(catalogue, days, new Date().toISOString()),
  history: historyOf,
  spending: (_, periods: Period[]) =>
    spendingIn(periods, usageOf(periods.map(({ session }) => session)), promptTimesOf),
} satisfies Record<string, (catalogue: Catalogue, input: never, progress: ScanProgress) => unknown>

export type JobName = keyof typeof JOBS
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[1]
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>
