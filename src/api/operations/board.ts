import * as v from 'valibot'
import type { CardSummary } from '../../core/board/card-view.ts'
import { type Board, type BoardSettings, type Card, type HistoryEvent, SUBAGENT_MODES } from '../../core/board/model.ts'
import type { Session } from '../../core/board/session.ts'
import type { Progress } from '../../core/board/subtask-tree.ts'
import * as field from '../fields.ts'
import { returning } from '../operation.ts'

export interface BoardHeader
  extends Pick<Board, 'id' | 'name' | 'rev' | 'settings' | 'columns' | 'dropped' | 'history' | 'renumbered'> {
  /** Cards by column id, archive included. */
  counts: Record<string, number>
}

export interface BoardSnapshot {
  header: BoardHeader
  /** The live file's cards, recently deleted ones included. */
  cards: Card[]
  /** Live sessions only. */
  sessions: Session[]
}

export interface Digest {
  name: string
  path: string
  rev: number
  counts: Record<string, number>
  inProgress: (CardSummary & { progress: Progress; session: string | null })[]
  lastShipped: (CardSummary & { doneAt: string }) | null
  launchBlockers: CardSummary[]
  dropped: CardSummary[]
}

export interface Activity {
  card: CardSummary
  event: HistoryEvent
}

export interface UndoOutcome {
  /** False when there was nothing to reverse. */
  reversed: boolean
  cards: CardSummary[]
  /** Cards, or `columns`, left as they are because somebody has changed the same thing since. */
  kept: (CardSummary | 'columns')[]
}

export const boardOperations = {
  'board.get': returning<BoardSnapshot>()(field.nothing),
  /** A page of the archive, most recently finished first, without deleted cards. */
  'board.archived': returning<{ cards: Card[]; more: boolean }>()(
    v.strictObject({
      column: v.optional(field.label),
      offset: v.optional(field.count, 0),
      limit: field.count,
      filter: v.optional(
        v.strictObject({
          text: v.optional(field.text),
          tags: v.optional(field.listOf(field.label)),
          priority: v.optional(field.priority),
          session: v.optional(field.line),
          since: v.optional(field.moment),
          until: v.optional(field.moment),
        }),
        {},
      ),
    }),
  ),
  /** The latest events of all cards, newest first. */
  'board.activity': returning<Activity[]>()(v.strictObject({ limit: v.optional(field.count, 100) })),
  'board.digest': returning<Digest>()(field.nothing),
  'board.launchBlockers': returning<CardSummary[]>()(field.nothing),
  'board.configure': returning<BoardSettings & { name: string }>()(
    v.strictObject({
      name: v.optional(field.label),
      capture: field.flag,
      strict: field.flag,
      definitionOfDone: v.optional(field.listOf(field.line)),
      subagents: v.optional(field.oneOf(SUBAGENT_MODES)),
      subagentEpic: v.optional(v.nullable(field.cardReference)),
    }),
  ),
  /** Ends the notice about cards that an outside edit removed. They stay restorable. */
  'board.dismissDropped': returning<null>()(field.nothing),
  /** Reverses the caller's own last write, and nothing that anyone did since. */
  'board.undo': returning<UndoOutcome>()(field.nothing),
  'board.redo': returning<UndoOutcome>()(field.nothing),
}
