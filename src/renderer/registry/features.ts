import { BOARD_VIEW } from '../stores/route.ts'
import type { Feature, View } from './feature.ts'

const found = import.meta.glob<Feature>('../features/*/feature.{ts,tsx}', { eager: true, import: 'feature' })

const isBoard = ({ views }: Feature): number => Number(views?.some(({ id }) => id === BOARD_VIEW) ?? false)

/** The board first, so that its commands lead the palette. */
export const features: Feature[] = Object.values(found).sort((a, b) => isBoard(b) - isBoard(a))

export const views: View[] = features.flatMap((feature) => feature.views ?? []).sort((a, b) => a.order - b.order)
