import { type MemoryGraph, TIERS } from '../memory/model.ts'
import type { SkyShape } from './layout.ts'

/** All that the layout depends on. A dangling link's target has a place in the outer orbit. */
export function shapeOf({ stars, edges, dangling }: Pick<MemoryGraph, 'stars' | 'edges' | 'dangling'>): SkyShape {
  const placed = [
    ...stars.map(({ id, tier }) => ({ id, orbit: TIERS.indexOf(tier) })),
    ...dangling.map(({ id }) => ({ id, orbit: TIERS.indexOf('outer') })),
  ]
  const places = new Map(placed.map(({ id }, place) => [id, place]))
  const links = [...edges, ...dangling.flatMap(({ id, sources }) => sources.map((source) => ({ source, target: id })))]
  return {
    stars: placed,
    edges: links.map(({ source, target }) => [places.get(source) as number, places.get(target) as number]),
  }
}
