import { forceCollide, forceSimulation } from 'd3-force'

export interface Point {
  x: number
  y: number
}

export interface SkyShape {
  /** `orbit` counts outwards from 0. */
  stars: { id: string; orbit: number }[]
  /** Pairs of places in `stars`. */
  edges: [number, number][]
}

export interface Band {
  inner: number
  outer: number
}

export interface SkyLayout {
  /** In the order of the shape's stars. */
  points: Point[]
  bands: Band[]
}

/** The distance that neighbours keep, in the sky's own units. */
export const STAR_SPACING = 24
const ORBITS = 3
const AREA_PER_STAR = 4 * STAR_SPACING ** 2
const THINNEST_BAND = 3 * STAR_SPACING
const SMOOTHING_ROUNDS = 16
const SETTLING_ROUNDS = 24
/** Radians from the centre to the rim: it bends groups of linked stars into arms. */
const TWIST = 0.7
const TURN = 2 * Math.PI

/** A number from 0 up to 1 that depends on the text alone: FNV-1a, stirred so that similar names land far apart. */
export function chanceOf(text: string): number {
  let hash = 0x811c9dc5
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193)
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b)
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35)
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32
}

function bandsFor({ stars }: SkyShape): Band[] {
  let inner = 0
  return Array.from({ length: ORBITS }, (_, orbit) => {
    const area = stars.filter((star) => star.orbit === orbit).length * AREA_PER_STAR
    // An orbit stays wide enough to see, however crowded the whole sky is.
    const thinnest = Math.max(THINNEST_BAND, 0.12 * Math.sqrt((stars.length * AREA_PER_STAR) / Math.PI))
    const band = { inner, outer: Math.max(inner + thinnest, Math.sqrt(inner ** 2 + area / Math.PI)) }
    inner = band.outer
    return band
  })
}

/**
 * Each star starts with a direction from its name, and then leans towards its neighbours. Unlike a force layout this is
 * linear, so a changed link moves the stars near it and hardly any others.
 */
function directionsOf({ stars, edges }: SkyShape): number[] {
  let arrows = stars.map(({ id }) => ({ x: Math.cos(chanceOf(id) * TURN), y: Math.sin(chanceOf(id) * TURN) }))
  for (let round = 0; round < SMOOTHING_ROUNDS; round++) {
    const sums = arrows.map(({ x, y }) => ({ x, y, count: 1 }))
    const lean = (star: number, towards: number): void => {
      const sum = sums[star] as Point & { count: number }
      sum.x += (arrows[towards] as Point).x
      sum.y += (arrows[towards] as Point).y
      sum.count++
    }
    for (const [from, to] of edges) {
      lean(from, to)
      lean(to, from)
    }
    arrows = sums.map(({ x, y, count }) => ({ x: x / count, y: y / count }))
  }
  // Two stars linked only to each other end up with one direction, and rounding must not decide their order.
  return stars.map(({ id }, star) => Math.atan2(arrows[star]?.y ?? 0, arrows[star]?.x ?? 0) + chanceOf(id) * 1e-6)
}

function keepInBand(point: Point, { inner, outer }: Band): void {
  const radius = Math.hypot(point.x, point.y)
  const margin = STAR_SPACING / 2
  const scale = Math.min(Math.max(radius, inner && inner + margin), outer - margin) / radius
  point.x *= scale
  point.y *= scale
}

/** The same shape always gives the same places, in whatever order its stars come. */
export function layOutSky(shape: SkyShape): SkyLayout {
  const bands = bandsFor(shape)
  const rim = bands.at(-1)?.outer ?? 1
  const directions = directionsOf(shape)
  const stars = shape.stars.map(({ id, orbit }, place) => ({
    id,
    band: bands[orbit] as Band,
    direction: directions[place] as number,
    x: 0,
    y: 0,
  }))
  // Spreading them by rank fills the whole circle, even when links pull most stars one way.
  const clockwise = stars.toSorted((a, b) => a.direction - b.direction)
  for (const [rank, star] of clockwise.entries()) {
    const { inner, outer } = star.band
    const [near, far] = [inner + STAR_SPACING / 2, outer - STAR_SPACING / 2]
    const radius = Math.sqrt(near ** 2 + chanceOf(`${star.id}\n`) * (far ** 2 - near ** 2))
    const angle = (rank / stars.length) * TURN + (radius / rim) * TWIST
    star.x = radius * Math.cos(angle)
    star.y = radius * Math.sin(angle)
  }
  const settling = forceSimulation(clockwise)
    .stop()
    .velocityDecay(0.5)
    .force('apart', forceCollide(0.62 * STAR_SPACING))
  for (let round = 0; round < SETTLING_ROUNDS; round++) {
    settling.tick()
    for (const star of stars) keepInBand(star, star.band)
  }
  return { points: stars.map(({ x, y }) => ({ x, y })), bands }
}
