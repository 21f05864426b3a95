import { RefreshCw } from 'lucide-react'
import { lazy } from 'react'
import { attempt } from '../../client/call.ts'
import { textsOf } from '../../i18n/language.ts'
import type { Feature } from '../../registry/feature.ts'
import { openSettings } from '../settings/open.ts'
import { followSync, useSync } from './store.ts'
import { titles } from './titles.ts'

export const feature: Feature = {
  settings: [
    {
      id: 'sync',
      scope: 'project',
      title: () => textsOf(titles).sync,
      icon: RefreshCw,
      component: lazy(async () => ({ default: (await import('./sync-section.tsx')).SyncSection })),
    },
  ],
  boardMenu: (project) => [
    useSync.getState().activity
      ? { id: 'sync', title: textsOf(titles).syncNow, icon: RefreshCw, run: () => attempt('sync.now', {}, project) }
      : { id: 'sync', title: `${textsOf(titles).sync}…`, icon: RefreshCw, run: () => openSettings('sync') },
  ],
  status: [lazy(async () => ({ default: (await import('./sync-state.tsx')).SyncState }))],
  banners: [lazy(async () => ({ default: (await import('./merge-notices.tsx')).MergeNotices }))],
  onStart: followSync,
}
