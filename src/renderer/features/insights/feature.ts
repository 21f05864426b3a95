import { ChartColumn } from 'lucide-react'
import { lazy } from 'react'
import { defineMessages } from '../../../core/messages/catalogue.ts'
import { textsOf } from '../../i18n/language.ts'
import type { Feature } from '../../registry/feature.ts'

const titles = defineMessages({ view: 'Insights' }, { view: '洞察' })

export const feature: Feature = {
  views: [
    {
      id: 'insights',
      scope: 'project',
      title: () => textsOf(titles).view,
      icon: ChartColumn,
      order: 20,
      key: 'i',
      component: lazy(async () => ({ default: (await import('./insights-view.tsx')).InsightsView })),
    },
  ],
}
