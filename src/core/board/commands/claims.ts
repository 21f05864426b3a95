import { isClaimant } from '../claimant.ts'
import { type Draft, isAgent } from '../draft.ts'
import type { Card } from '../model.ts'
import { activeCardOf, DEFAULT_LEASE_MINUTES } from '../session.ts'
import { guardClaim } from './guards.ts'

/** Gives the card to the acting session. Forced, the session lets go of its other card, so that it has one pulse. */
export function claim(draft: Draft, card: Card, force = false): void {
  const { actor } = draft
  if (!isAgent(actor) || !actor.session || (card.claim && isClaimant(actor, card.claim))) return
  if (!force) guardClaim(draft, card, actor.session)
  const previous = actor.name ? undefined : activeCardOf(draft.board, actor.session)
  if (previous && previous.id !== card.id) release(draft, draft.edit(previous))
  release(draft, card)
  card.claim = {
    session: actor.session,
    client: actor.by,
    machine: draft.circumstances.machine,
    at: draft.now,
    leaseMinutes: DEFAULT_LEASE_MINUTES,
    ...(actor.name && { name: actor.name }),
  }
}

/** Ends the card's claim. When that is not the holder's own doing, the holder's later writes are refused. */
export function release(draft: Draft, card: Card, via?: string): void {
  const held = card.claim
  if (!held) return
  const takenFrom = { session: held.session, ...(held.name && { name: held.name }) }
  card.claim = null
  draft.log(card, { type: 'released', ...(via && { via }), ...(!isClaimant(draft.actor, held) && { takenFrom }) })
}
