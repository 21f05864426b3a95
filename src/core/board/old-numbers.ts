import { Problem } from '../problem.ts'
import { isClaimant } from './claimant.ts'
import type { Actor, Board, Card } from './model.ts'

export interface Asker {
  actor: Actor
  /** When the actor's session was first seen. */
  sessionStart?(): string | undefined
}

/** Stops a session that names `card` by a number which meant another card when that session began. */
export function guardOldNumber(board: Board, card: Card, { actor, sessionStart }: Asker): void {
  const moves = board.renumbered.filter(({ from, id }) => from === card.num && id !== card.id)
  const since = moves.length > 0 ? sessionStart?.() : undefined
  const move = moves.find(({ at }) => since !== undefined && at > since)
  // Having worked on this card since, it knows which one it means.
  if (!move || card.history.some((event) => isClaimant(actor, event) && event.at > move.at)) return
  const now = board.renumbered.findLast(({ id }) => id === move.id)?.to
  throw new Problem(
    'refused',
    `The card that you knew as #${card.num} is now #${now}: a sync gave its number to "${card.title}".`,
    {
      reason: 'renumbered',
      params: { num: card.num, now: String(now) },
      fix: `Use #${now}. If you do mean the other card, name it by its id, ${card.id}`,
    },
  )
}
