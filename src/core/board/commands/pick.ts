import { Problem } from '../../problem.ts'
import { columnOf, findColumn, firstColumnOfKind } from '../columns.ts'
import type { Draft } from '../draft.ts'
import type { Card, Column } from '../model.ts'
import { hasRoom, isAbandoned, type ReadyFilter, readyCards } from '../planning.ts'
import { release } from './claims.ts'
import { guardOtherHolder, guardWipLimit } from './guards.ts'
import { moveCard } from './move.ts'
import { addComment } from './texts.ts'

function putBack(draft: Draft, card: Card, via: string, column?: Column): void {
  const { board } = draft
  const home = column ?? (card.claim?.from ? findColumn(board, card.claim.from) : undefined)
  release(draft, card, via)
  moveCard(draft, card, home ?? firstColumnOfKind(board, 'todo'), { via, force: true })
}

/** Returns each picked card whose holder is dead, or has let its lease run out, to where it was picked from. */
export function reclaimAbandoned(draft: Draft): Card[] {
  const abandoned = draft.board.cards.filter(
    (card) => card.claim?.from && isAbandoned(draft.board, card, draft.circumstances),
  )
  for (const card of abandoned) putBack(draft, draft.edit(card), 'expired')
  return abandoned
}

/** Starts a ready card under the acting claimant's name. */
export function takeCard(draft: Draft, ready: Card, leaseMinutes?: number): Card {
  const card = draft.edit(ready)
  const wasStarted = card.claim !== null
  const from = wasStarted ? firstColumnOfKind(draft.board, 'todo').id : card.column
  // Being ready, it has passed what the guards would ask.
  moveCard(draft, card, wasStarted ? columnOf(draft.board, card) : firstColumnOfKind(draft.board, 'active'), {
    via: 'pick',
    force: true,
  })
  if (card.claim) Object.assign(card.claim, { from }, leaseMinutes && { leaseMinutes })
  return card
}

/** Finds, claims and starts the best ready card. Undefined when there is none. */
export function pickCard(draft: Draft, filter: ReadyFilter, leaseMinutes?: number): Card | undefined {
  reclaimAbandoned(draft)
  const active = firstColumnOfKind(draft.board, 'active')
  const ready = readyCards(draft, filter, draft.circumstances)
  const best = ready.find((card) => card.claim !== null || hasRoom(draft.board, active, card))
  if (!best && ready[0]) guardWipLimit(draft, ready[0], active)
  return best && takeCard(draft, best, leaseMinutes)
}

export interface HandOff {
  note?: string | undefined
  /** The next assignee. */
  to?: string | undefined
  column?: Column | undefined
  force?: boolean | undefined
}

export function handOff(draft: Draft, card: Card, { note, to, column, force }: HandOff): void {
  if (!card.claim && columnOf(draft.board, card).kind !== 'active') {
    throw new Problem('refused', `Nobody holds #${card.num}.`, {
      reason: 'not-held',
      params: { num: card.num },
      fix: 'pb list --column inprogress',
    })
  }
  if (!force) guardOtherHolder(draft, card)
  if (note) addComment(draft, card, note)
  card.assignee = to ?? card.assignee
  putBack(draft, card, 'release', column)
}
