import { Problem } from '../problem.ts'
import { LIMITS } from './limits.ts'
import type { Actor, Card, HistoryEvent } from './model.ts'

type Identity = Pick<Actor, 'session' | 'name'>

/** A caller that goes by a name. One without a session of its own, such as a script, gets the name as its session. */
export function asClaimant(actor: Actor, typedName: string): Actor {
  const name = typedName.trim()
  if (!name || name.length > LIMITS.label)
    throw new Problem('usage', `A claimant's name has 1 to ${LIMITS.label} characters.`)
  return { by: actor.by === 'person' ? 'agent' : actor.by, session: actor.session ?? name, name }
}

/** Names decide where both have one, since a session and its subagents look alike without them. */
export function isClaimant(actor: Identity, holder: Identity): boolean {
  if (actor.name && holder.name) return actor.name === holder.name
  return actor.session !== undefined && [holder.session, holder.name].includes(actor.session)
}

/** Whether the card was taken from this claimant, which has not claimed it since. */
export function hasLostCard(actor: Actor, card: Card): boolean {
  const isOwnClaim = (event: HistoryEvent): boolean =>
    ['moved', 'reopened', 'claimed'].includes(event.type) && isClaimant(actor, event)
  const last = card.history.findLast((event) =>
    event.takenFrom ? isClaimant(actor, event.takenFrom) : isOwnClaim(event),
  )
  return last?.takenFrom !== undefined
}
