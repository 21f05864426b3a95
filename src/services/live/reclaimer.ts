import type { Card } from '../../core/board/model.ts'
import { PERSON } from '../agents/caller.ts'
import { holderLeaseEnd, isHolderLive } from '../claims/holder.ts'
import { perform } from '../operations/index.ts'
import type { BoardLocation } from '../projects/location.ts'

/**
 * Puts back the picked cards whose holder is gone. Returns the times at which the other holders' leases run out,
 * unless they are renewed first.
 */
export function reclaimPicked(location: BoardLocation, cards: Card[]): number[] {
  const claims = cards.flatMap(({ claim }) => (claim?.from ? [claim] : []))
  const held = claims.filter((claim) => isHolderLive(location, claim))
  if (held.length < claims.length) {
    // If the board is busy or cannot be written, the next `pb pick` does the same.
    perform('plan.reclaim', {}, { ...PERSON, cwd: location.root }).catch(() => {})
  }
  return held.map((claim) => holderLeaseEnd(location, claim)).filter((end) => end >= Date.now())
}
