import * as v from 'valibot'
import type { ProblemData } from '../../core/problem.ts'
import type { Receipt } from '../../core/sync/receive.ts'
import * as field from '../fields.ts'
import { returning } from '../operation.ts'

export interface SyncSummary extends Receipt {
  /** Null for local history. */
  remote: string | null
  branch: string
  commit: string | null
  /** Cards that this copy changed or added on the branch. */
  sent: number
  /** Files on the branch that are not valid cards. */
  skipped: { path: string; reason: string }[]
}

export interface SyncStatus {
  /** The remote through which claims go; null while sync is off or local. */
  remote: string | null
  /** Whether the app syncs this board by itself. */
  background: boolean
  syncedAt: string | null
  isRepository: boolean
  remotes: { name: string; url: string; approved: boolean }[]
}

/** How the app's own syncing of a board is going. */
export interface SyncActivity extends Pick<SyncSummary, 'skipped'> {
  state: 'syncing' | 'synced' | 'offline' | 'needs-consent' | 'failed'
  syncedAt: string | null
  /** Why the last sync failed, and when the next one is tried. */
  problem: ProblemData | null
  retryAt: string | null
}

export const syncOperations = {
  /** Refused with the reason `needs-consent` until `yes` has been given once for the remote's address. */
  'sync.run': returning<SyncSummary>()(
    v.strictObject({
      remote: v.optional(field.label),
      /** Keep history on the local branch only, although there is a remote. */
      local: field.flag,
      yes: field.flag,
      /** Somebody is at a terminal, so git may ask for credentials. */
      mayPrompt: field.flag,
    }),
  ),
  /** Syncs as the settings say: never with a remote that has not been chosen. */
  'sync.now': returning<SyncSummary>()(field.nothing),
  /** Null unless the app or server that is asked syncs this board by itself. */
  'sync.activity': returning<SyncActivity | null>()(field.nothing),
  'sync.status': returning<SyncStatus>()(field.nothing),
  'sync.setBackground': returning<SyncStatus>()(v.strictObject({ background: v.boolean() })),
  /** Claims become local again, and approvals are forgotten. The branch stays. */
  'sync.turnOff': returning<SyncStatus>()(field.nothing),
}
