import { LayoutGrid } from 'lucide-react'
import { lazy } from 'react'
import { defineMessages } from '../../../core/messages/catalogue.ts'
import { textsOf } from '../../i18n/language.ts'
import type { Feature } from '../../registry/feature.ts'

const titles = defineMessages({ view: 'All projects' }, { view: '所有项目' })

export const feature: Feature = {
  views: [
    {
      id: 'overview',
      scope: 'global',
      title: () => textsOf(titles).view,
      icon: LayoutGrid,
      order: 1,
      key: 'o',
      component: lazy(async () => ({ default: (await import('./overview-view.tsx')).OverviewView })),
    },
  ],
}
