import { lazy } from 'react'
import type { Feature } from '../../registry/feature.ts'

const loadPanel = (): Promise<typeof import('./card-panel.tsx')> => import('./card-panel.tsx')

export const feature: Feature = {
  overlays: [
    {
      id: 'card',
      when: ({ project, card }) => project !== null && card !== null,
      component: lazy(async () => ({ default: (await loadPanel()).CardPanel })),
    },
  ],
  // So that the first card opens as quickly as the second.
  onStart: () => void setTimeout(loadPanel, 2000),
}
