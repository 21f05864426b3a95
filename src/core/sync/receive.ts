import type { Draft } from '../board/draft.ts'
import type { SharedLayout } from '../board/facets.ts'
import type { Card } from '../board/model.ts'
import { shardOf } from '../board/reader.ts'
import { canonicalJson } from './join.ts'
import { mergeBoards } from './merge.ts'

export interface Receipt {
  /** Cards that the other copy changed or added. */
  received: number
  renumbered: { from: number; to: number; title: string }[]
  /** Numbers of cards on which both sides rewrote one text. */
  conflicts: number[]
  /** Numbers of cards that one side deleted while the other changed them. They stay deleted, with the change. */
  deletedWhileEdited: number[]
}

export const emptyReceipt = (): Receipt => ({ received: 0, renumbered: [], conflicts: [], deletedWhileEdited: [] })

/** A withdrawal tells a copy that has the card to keep it to itself, and tells nothing else. */
function withWithdrawalApplied(own: Card | undefined, incoming: Card): Card | undefined {
  if (!incoming.private) return incoming
  if (!own || (incoming.changed.private ?? '') <= (own.changed.private ?? '')) return own
  const updatedAt = [own.updatedAt, incoming.updatedAt].sort()[1] as string
  return { ...own, private: true, updatedAt, changed: { ...own.changed, ...incoming.changed } }
}

function hasEditUnseenBy(deleted: Card, edited: Card): boolean {
  const isUnseen = ([key, stamp]: [string, string]): boolean => stamp > (deleted.changed[key] ?? '')
  return deleted.deletedAt !== null && edited.deletedAt === null && Object.entries(edited.changed).some(isUnseen)
}

const conflictCount = (card: Card): number => card.history.filter(({ type }) => type === 'conflict').length

/**
 * Merges published cards into the draft. `unsent` are this copy's cards that may differ from their published form:
 * they pass through the merge too, which leaves them in the form that every other copy will have.
 */
export function receive(
  draft: Draft,
  layout: SharedLayout | undefined,
  published: Card[],
  unsent: Card[],
  receipt: Receipt,
): void {
  const { board } = draft
  const byNumber = new Map(
    [...new Set(published.map(({ num }) => shardOf(num)))]
      .flatMap((shard) => draft.shard(shard))
      .concat(board.cards)
      .map((card) => [card.num, card]),
  )
  const own = new Map([...byNumber.values(), ...unsent].map((card) => [card.id, card]))
  const incoming = new Map(
    published.flatMap((card) => withWithdrawalApplied(own.get(card.id), card) ?? []).map((card) => [card.id, card]),
  )
  const isColumnGone = (card: Card): boolean =>
    layout !== undefined && !layout.columns.some(({ id }) => id === card.column)
  const involved = new Set(
    [
      ...published.flatMap(({ id, num }) => [own.get(id), byNumber.get(num)]),
      ...unsent,
      ...(board.columns.some(({ id }) => isColumnGone({ column: id } as Card))
        ? [...draft.cards()].filter(isColumnGone)
        : []),
    ].flatMap((card) => card ?? []),
  )
  for (const card of involved) own.set(card.id, card)

  // A withdrawn card that this copy never had still takes its number, so it joins the merge but is not kept.
  const unknownWithdrawn = published.filter(({ id }) => !incoming.has(id))
  const ids = new Set(published.map(({ id }) => id))
  const nextNum = published.reduce((next, { num }) => Math.max(next, num + 1), board.nextNum)
  // A name that nobody chose here is only the folder's, and gives way to the published one.
  const { cards, ...mergedLayout } = mergeBoards(
    { ...board, name: board.changed.name ? board.name : (layout ?? board).name, cards: [...involved] },
    { ...(layout ?? board), cards: [...incoming.values(), ...unknownWithdrawn] },
    { nextNum, isEstablished: ({ id }) => ids.has(id) },
  )
  const { name, settings, columns, changed } = board
  if (nextNum > board.nextNum || canonicalJson(mergedLayout) !== canonicalJson({ name, settings, columns, changed }))
    draft.putMergedLayout(mergedLayout)
  board.nextNum = nextNum

  for (const merged of cards) {
    const [before, theirs] = [own.get(merged.id), incoming.get(merged.id)]
    if ((!before && !theirs) || (before && canonicalJson(before) === canonicalJson(merged))) continue
    if (theirs) receipt.received += 1
    if (before && before.num !== merged.num)
      receipt.renumbered.push({ from: before.num, to: merged.num, title: merged.title })
    if (before && theirs && conflictCount(merged) > Math.max(conflictCount(before), conflictCount(theirs)))
      receipt.conflicts.push(merged.num)
    if (before && theirs && merged.deletedAt && (hasEditUnseenBy(before, theirs) || hasEditUnseenBy(theirs, before))) {
      receipt.deletedWhileEdited.push(merged.num)
      board.dropped = [...new Set([...board.dropped, merged.id])]
    }
    draft.putMerged(before, merged)
  }
}
