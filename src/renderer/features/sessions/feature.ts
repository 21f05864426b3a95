import { MessagesSquare } from 'lucide-react'
import { lazy } from 'react'
import { defineMessages } from '../../../core/messages/catalogue.ts'
import { textsOf } from '../../i18n/language.ts'
import type { Feature } from '../../registry/feature.ts'
import { SESSIONS_VIEW } from './state.ts'

const titles = defineMessages({ view: 'Sessions' }, { view: '会话' })

export const feature: Feature = {
  views: [
    {
      id: SESSIONS_VIEW,
      scope: 'global',
      withoutBoard: true,
      title: () => textsOf(titles).view,
      icon: MessagesSquare,
      order: 51,
      key: 's',
      component: lazy(async () => ({ default: (await import('./sessions-view.tsx')).SessionsView })),
    },
  ],
}
