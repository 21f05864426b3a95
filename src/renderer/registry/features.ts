import type { Feature, View } from './feature.ts'

const found = import.meta.glob<Feature>('../features/*/feature.{ts,tsx}', { eager: true, import: 'feature' })

export const features: Feature[] = Object.values(found)

export const views: View[] = features.flatMap((feature) => feature.views ?? []).sort((a, b) => a.order - b.order)
