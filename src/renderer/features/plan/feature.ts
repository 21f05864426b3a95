import { ListChecks, Undo2, Workflow } from 'lucide-react'
import { lazy } from 'react'
import { textsOf } from '../../i18n/language.ts'
import type { Feature } from '../../registry/feature.ts'
import { openDialog } from '../../stores/dialogs.ts'
import { titles } from './titles.ts'

const ReleaseDialog = lazy(async () => ({ default: (await import('./release-dialog.tsx')).ReleaseDialog }))

export const feature: Feature = {
  views: [
    {
      id: 'plan',
      scope: 'project',
      title: () => textsOf(titles).view,
      icon: Workflow,
      order: 4,
      key: 'p',
      component: lazy(async () => ({ default: (await import('./plan-view.tsx')).PlanView })),
    },
  ],
  settings: [
    {
      id: 'definition-of-done',
      scope: 'project',
      title: () => textsOf(titles).definitionOfDone,
      icon: ListChecks,
      component: lazy(async () => ({ default: (await import('./done-section.tsx')).DoneSection })),
    },
  ],
  cardMenu: ([card, ...others]) =>
    card?.claim && others.length === 0
      ? [{ id: 'release', title: textsOf(titles).release, icon: Undo2, run: () => openDialog(ReleaseDialog, { card }) }]
      : [],
}
