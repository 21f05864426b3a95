import { type CardView, viewOf } from '../../core/board/card-view.ts'
import type { Draft } from '../../core/board/draft.ts'
import type { Card } from '../../core/board/model.ts'
import { type OperationContext, write } from './context.ts'

type CardCommand = (draft: Draft, card: Card) => unknown

/** Applies one command to each card named, in one transaction. */
export async function changeCards(
  context: OperationContext,
  references: string[],
  command: CardCommand,
): Promise<CardView[]> {
  const changed = await write(context, (draft) => {
    const cards = [...new Set(references.map((reference) => draft.edit(reference)))]
    for (const card of cards) command(draft, card)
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
