import type { Star, Tier } from '../../../core/memory/model.ts'
import type { Colouring } from './state.ts'

/** As strong as secondary text, so that a star which nobody reads is still plain to see. */
export const COLD = 'light-dark(#8a8fa6, #8389a3)'

export const TIER_COLOURS: Record<Tier, string> = { core: 'var(--needs-you)', middle: 'var(--purple)', outer: COLD }

const shade = (chroma: number, hue: number): string =>
  `light-dark(oklch(0.62 ${chroma + 0.03} ${hue}), oklch(0.79 ${chroma} ${hue}))`

/** Few steps, since each colour needs sprites of its own. */
export const RAMPS = {
  heat: [255, 280, 305, 335, 365, 395, 420].map((hue) => shade(0.15, hue)),
  edited: [0.01, 0.03, 0.06, 0.09, 0.11, 0.13, 0.16].map((chroma, step) => shade(chroma, 275 - step * 21)),
}

const HUES = 12

/** Five twelfths of the wheel apart, so that groups of similar size look unlike. */
export const communityColour = (community: number): string => shade(0.14, 265 + ((community * 5) % HUES) * 30)

const along = (ramp: string[], share: number): string => ramp[Math.round(share * (ramp.length - 1))] ?? COLD

export function colourOf(star: Star, colouring: Colouring): string {
  if (colouring === 'edited') return along(RAMPS.edited, star.freshness)
  if (colouring === 'community') return star.community === null ? COLD : communityColour(star.community)
  return star.readSessions === 0 ? COLD : along(RAMPS.heat, star.heat)
}
