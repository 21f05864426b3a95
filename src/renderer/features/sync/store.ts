import { create } from 'zustand'
import type { SyncActivity } from '../../../api/operations/sync.ts'
import { call } from '../../client/call.ts'
import { followProject } from '../../client/follow-project.ts'

/** Of the open project. Null while the app does not sync it. */
export const useSync = create<{ activity: SyncActivity | null }>(() => ({ activity: null }))

export function followSync(): void {
  followProject(
    'sync',
    (project) => call('sync.activity', {}, project),
    (activity) => useSync.setState({ activity: activity ?? null }),
  )
}
