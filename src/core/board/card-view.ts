import type { Card, HistoryEvent, LinkType } from './model.ts'
import type { BoardReader } from './reader.ts'
import { openConflicts } from './stamps.ts'
import { type Progress, progressOf } from './subtask-tree.ts'

/** A card as the CLI and MCP give it. */
export interface CardView extends Omit<Card, 'changed' | 'appended'> {
  /** The latest write-up. */
  writeup: string
  progress: Progress
  /** Texts that lost to a concurrent rewrite, until the winning one is next edited. */
  conflicts: HistoryEvent[]
}

export interface CardSummary extends Pick<Card, 'id' | 'num' | 'title' | 'column'> {
  deleted: boolean
}

export interface LinkedCard {
  type: LinkType
  /** True where the other card holds the link: it depends on this one, or is its child. */
  incoming: boolean
  card: CardSummary
}

export const latestWriteup = (card: Pick<Card, 'writeups'>): string => card.writeups.at(-1)?.text ?? ''

export function viewOf(card: Card): CardView {
  const { changed: _, appended: __, ...fields } = card
  return { ...fields, writeup: latestWriteup(card), progress: progressOf(card), conflicts: openConflicts(card) }
}

export function summaryOf({ id, num, title, column, deletedAt }: Card): CardSummary {
  return { id, num, title, column, deleted: deletedAt !== null }
}

/** The cards that this one links to. Links that lead nowhere are left to `repairLinks`. */
export function outgoingLinks(reader: BoardReader, card: Card): LinkedCard[] {
  return card.links.flatMap((link) => {
    const other = reader.linked(link)
    return other ? [{ type: link.type, incoming: false, card: summaryOf(other) }] : []
  })
}

/** The dependents and children of this card among `candidates`. */
export function incomingLinks(candidates: Iterable<Card>, card: Card): LinkedCard[] {
  return [...candidates].flatMap((other) =>
    other.links
      .filter((link) => link.id === card.id && link.type !== 'related' && !other.deletedAt)
      .map((link) => ({ type: link.type, incoming: true, card: summaryOf(other) })),
  )
}
