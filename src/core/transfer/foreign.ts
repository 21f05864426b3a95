import type { Card, ColumnKind, Comment, HistoryEvent, LinkType, Review, SubtaskKind, Writeup } from '../board/model.ts'
import type { Remark } from './report.ts'

/** Another tool's board, in the one shape that every adapter produces. Times are already in the stored form. */

export interface Status {
  name: string
  /** Where the source says what the status means. Otherwise its name decides. */
  kind?: ColumnKind | undefined
  wipLimit?: number | undefined
}

export interface ChecklistItem {
  text: string
  done: boolean
  doneAt?: string | undefined
  kind?: SubtaskKind | undefined
  children: ChecklistItem[]
}

export interface ForeignLink {
  type: LinkType
  /** The other card's id, as this card spells it. */
  target: string
  /** The other card is the one that holds the link: it is the child, or the dependent. */
  reversed?: boolean
}

/** A label and a value for which a card has no field. */
export type Extra = [label: string, value: string]

export interface Move extends Pick<HistoryEvent, 'at' | 'cycle' | 'text'> {
  to: Status
}

type Optional<Fields> = { [Name in keyof Fields]?: Fields[Name] | undefined }
type SameAsOurs = 'code' | 'priority' | 'tags' | 'origin' | 'notes' | 'files' | 'milestone' | 'assignee' | 'due'
type Moments = 'createdAt' | 'updatedAt' | 'doneAt'

export interface ForeignCard
  extends Optional<Pick<Card, SameAsOurs | Moments | 'num' | 'serviceClass' | 'cycle' | 'cycleKind'>>,
    Optional<{
      subtasks: ChecklistItem[]
      criteria: ChecklistItem[]
      comments: (Pick<Comment, 'text' | 'author'> & { at: string | undefined })[]
      writeup: Pick<Writeup, 'text'> & Partial<Writeup>
      reviews: (Omit<Review, 'id' | 'at'> & { at: string | undefined })[]
      links: ForeignLink[]
      extras: Extra[]
      /** The status that it was created in, where the source keeps a history. */
      firstStatus: Status
      moves: Move[]
    }> {
  /** The file, with a line number or id where it holds several cards. */
  path: string
  id: string
  title: string
  status: Status
}

export interface ForeignBoard {
  /** Cards in the source's order. Of two with one id, the earlier gets the number and the links. */
  cards: ForeignCard[]
  statuses: Status[]
  skipped: Remark[]
  warnings: Remark[]
  /** A second spelling of an id, tried when a link matches none exactly. */
  looseId?: (id: string) => string
  /** Stands in for the dates that the source does not keep. */
  savedAt?: string
}

export const emptyBoard = (): ForeignBoard => ({ cards: [], statuses: [], skipped: [], warnings: [] })
