import { lazy } from 'react'
import type { Feature } from '../../registry/feature.ts'

export const feature: Feature = {
  standalone: { glance: lazy(async () => ({ default: (await import('./glance.tsx')).Glance })) },
}
