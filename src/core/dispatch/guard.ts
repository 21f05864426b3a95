import { type Draft, isAgent } from '../board/draft.ts'
import type { Card } from '../board/model.ts'
import { Problem } from '../problem.ts'
import { briefOf, changedParts } from './brief.ts'

/** Every claim of the dispatcher bears this name, followed by its run's id. */
export const CLAIMANT_PREFIX = 'dispatch-'

/** While a card is being dispatched, an agent may comment and tick, but not move it or change its terms. */
export function guardDispatched(draft: Draft, card: Card, command: () => void): void {
  const { claim, column } = card
  const isGuarded = isAgent(draft.actor) && claim?.name?.startsWith(CLAIMANT_PREFIX)
  const before = isGuarded ? briefOf(draft.board, card) : undefined
  command()
  if (!before) return
  const changed = changedParts(before, briefOf(draft.board, card)).filter((part) => part !== 'comments')
  if (changed.length === 0 && card.claim === claim && card.column === column) return
  throw new Problem('refused', `The dispatcher holds #${card.num}: its checks decide where it goes, on fixed terms.`, {
    reason: 'dispatched',
    params: { num: card.num },
    fix: `Finish the work and end your turn, or say what is in the way: pb comment ${card.num} "TEXT"`,
  })
}
