import { type Draft, isAgent } from '../draft.ts'
import type { Card } from '../model.ts'
import { activeCardOf, DEFAULT_LEASE_MINUTES } from '../session.ts'
import { guardClaim } from './guards.ts'

/** Gives the card to the acting session. Forced, the session lets go of its other card, so that it has one pulse. */
export function claim(draft: Draft, card: Card, force = false): void {
  const { actor } = draft
  if (!isAgent(actor) || !actor.session || card.claim?.session === actor.session) return
  if (!force) guardClaim(draft, card, actor.session)
  const previous = activeCardOf(draft.board, actor.session)
  if (previous) release(draft, draft.edit(previous))
  card.claim = {
    session: actor.session,
    client: actor.by,
    machine: draft.circumstances.machine,
    at: draft.now,
    leaseMinutes: DEFAULT_LEASE_MINUTES,
  }
}

export function release(draft: Draft, card: Card): void {
  if (!card.claim) return
  card.claim = null
  draft.log(card, { type: 'released' })
}
