const PERIOD_MS = 60_000
/** Lets a burst of edits leave as one commit. */
const GATHER_MS = 2_000
const FIRST_RETRY_MS = 5_000
const LONGEST_RETRY_MS = 300_000
/** A renewal is due each quarter of a lease, and is sent by the first sync after that. */
const SYNCS_PER_LEASE = 8

export interface SyncRecord {
  /** When the last sync ended, in epoch milliseconds. */
  endedAt: number
  /** How many in a row have failed. */
  failures: number
  /** Since when there has been something to send. */
  changedAt: number | null
  /** The shortest lease among the board's claims. */
  leaseMinutes: number
}

/** Changes do not hurry a retry: while the remote is away, each would only fail again. */
export function nextSyncAt({ endedAt, failures, changedAt, leaseMinutes }: SyncRecord): number {
  const forLeases = Math.max(GATHER_MS, (leaseMinutes * 60_000) / SYNCS_PER_LEASE)
  if (failures > 0) return endedAt + Math.min(FIRST_RETRY_MS * 2 ** (failures - 1), LONGEST_RETRY_MS, forLeases)
  const forChanges = changedAt === null ? PERIOD_MS : Math.max(0, changedAt - endedAt) + GATHER_MS
  return endedAt + Math.min(PERIOD_MS, forLeases, forChanges)
}
