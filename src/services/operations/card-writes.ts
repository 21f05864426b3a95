import { type CardView, viewOf } from '../../core/board/card-view.ts'
import { hasLostCard, isClaimant } from '../../core/board/claimant.ts'
import { lateWrite } from '../../core/board/commands/guards.ts'
import type { Draft } from '../../core/board/draft.ts'
import { differingKeys, facetsOf, fieldOf } from '../../core/board/facets.ts'
import type { Card } from '../../core/board/model.ts'
import { guardDispatched } from '../../core/dispatch/guard.ts'
import { type OperationContext, write } from './context.ts'

type CardCommand = (draft: Draft, card: Card) => unknown

/** A former holder may still comment, or claim the card anew. */
function unlessLate(draft: Draft, card: Card, command: CardCommand): void {
  const before = hasLostCard(draft.actor, card) ? facetsOf(structuredClone(card)) : undefined
  command(draft, card)
  if (!before || (card.claim && isClaimant(draft.actor, card.claim))) return
  if (differingKeys(before, facetsOf(card)).some((key) => fieldOf(key) !== 'comments')) throw lateWrite(card)
}

/** Applies one command to each card named, in one transaction. */
export async function changeCards(
  context: OperationContext,
  references: string[],
  command: CardCommand,
): Promise<CardView[]> {
  const changed = await write(context, (draft) => {
    const cards = [...new Set(references.map((reference) => draft.edit(reference)))]
    for (const card of cards) guardDispatched(draft, card, () => unlessLate(draft, card, command))
    return cards
  })
  return changed.map(viewOf)
}

export async function changeCard(
  context: OperationContext,
  reference: string,
  command: CardCommand,
): Promise<CardView> {
  const [card] = await changeCards(context, [reference], command)
  return card as CardView
}
