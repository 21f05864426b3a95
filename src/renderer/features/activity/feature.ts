import { History, Trash2 } from 'lucide-react'
import { lazy } from 'react'
import { textsOf } from '../../i18n/language.ts'
import type { Feature } from '../../registry/feature.ts'
import { messages } from './messages.ts'
import { openDeletedCards } from './open.ts'

const ActivityView = lazy(async () => ({ default: (await import('./activity-view.tsx')).ActivityView }))

export const feature: Feature = {
  views: [
    {
      id: 'activity',
      scope: 'project',
      title: () => textsOf(messages).activity,
      icon: History,
      order: 30,
      key: 'a',
      component: ActivityView,
    },
  ],
  boardMenu: () => [
    { id: 'deleted-cards', title: textsOf(messages).deletedCards, icon: Trash2, run: openDeletedCards },
  ],
}
