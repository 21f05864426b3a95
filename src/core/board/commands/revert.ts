import type { CardChange, Changes, Draft, Layout } from '../draft.ts'
import { assignFacets, differingKeys, facetsOf, fieldOf, sameValue } from '../facets.ts'
import type { Card } from '../model.ts'
import { deleteCard } from './update.ts'

export interface Reversal {
  reverted: Card[]
  kept: (Card | 'columns')[]
}

const differsSince = (after: Card, current: Card, keys: string[]): boolean => {
  const [then, now] = [facetsOf(after), facetsOf(current)]
  // Bringing back an older text would also take away the notes that were appended to the newer one.
  const isNotes = (key: string): boolean => fieldOf(key) === 'notes'
  return keys.some(
    (key) => !sameValue(then.get(key), now.get(key)) || (key === 'notes' && differingKeys(then, now).some(isNotes)),
  )
}

/** Whether reversing the change would take away something that another author did afterwards. */
function buildsOn(change: CardChange, current: Card): boolean {
  const later = current.history.slice(change.after.history.length)
  const othersWorked = later.some(({ by }) => by !== 'person')
  const removesOrMoves = !change.before || change.keys.includes('column') || change.keys.includes('deletedAt')
  if (removesOrMoves && (othersWorked || !sameValue(change.after.claim, current.claim))) return true
  return differsSince(change.after, current, change.keys)
}

function revertCard(draft: Draft, { before, keys }: CardChange, current: Card): Card {
  const card = draft.edit(current)
  if (!before) {
    deleteCard(draft, card)
    return card
  }
  const [original, facets] = [facetsOf(structuredClone(before)), facetsOf(card)]
  for (const key of keys) {
    if (original.has(key)) facets.set(key, original.get(key))
    else facets.delete(key)
  }
  // A session that has moved on to another card keeps that one as its only pulse.
  const holder = before.claim?.session
  if (draft.board.cards.some((other) => other !== card && holder && other.claim?.session === holder)) {
    facets.set('claim', card.claim)
  }
  const from = card.column
  assignFacets(card, new Map([...[...original].filter(([key]) => facets.has(key)), ...facets]))
  draft.log(card, {
    type: 'undone',
    fields: [...new Set(keys.map(fieldOf))],
    ...(from !== card.column && { from, to: card.column }),
  })
  return card
}

function canRevertLayout(draft: Draft, after: Layout): boolean {
  const { name, settings, columns } = draft.board
  return sameValue([name, settings, columns], [after.name, after.settings, after.columns])
}

/** Reverses one earlier write, card by card, leaving alone each card on which somebody has built since. */
export function revert(draft: Draft, changes: Changes): Reversal {
  const reversal: Reversal = { reverted: [], kept: [] }
  const { board } = draft
  const current = structuredClone(board.columns)
  if (changes.layout) {
    if (!canRevertLayout(draft, changes.layout.after)) return { reverted: [], kept: ['columns'] }
    const { name, settings, columns } = structuredClone(changes.layout.before)
    Object.assign(board, { name, settings, columns })
  }
  for (const change of changes.cards) {
    const card = draft.linked({ type: 'related', id: change.after.id, num: change.after.num })
    if (!card) continue
    const columnIsGone = change.before && !board.columns.some(({ id }) => id === change.before?.column)
    if (columnIsGone || buildsOn(change, card)) reversal.kept.push(card)
    else reversal.reverted.push(revertCard(draft, change, card))
  }
  const counts = changes.layout ? draft.counts() : {}
  const occupied = current.filter(({ id }) => counts[id] && !board.columns.some((column) => column.id === id))
  if (occupied.length > 0) reversal.kept.push('columns')
  board.columns.push(...occupied)
  return reversal
}
