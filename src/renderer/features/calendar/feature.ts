import { CalendarDays } from 'lucide-react'
import { lazy } from 'react'
import { defineMessages } from '../../../core/messages/catalogue.ts'
import { textsOf } from '../../i18n/language.ts'
import type { Feature } from '../../registry/feature.ts'

const titles = defineMessages({ view: 'Calendar' }, { view: '日历' })

export const feature: Feature = {
  views: [
    {
      id: 'calendar',
      scope: 'project',
      title: () => textsOf(titles).view,
      icon: CalendarDays,
      order: 10,
      key: 'c',
      component: lazy(async () => ({ default: (await import('./calendar-view.tsx')).CalendarView })),
    },
  ],
}
