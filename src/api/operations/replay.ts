import * as v from 'valibot'
import type { Card } from '../../core/board/model.ts'
import type { Undone } from '../../core/replay/commands.ts'
import type { LogClient } from '../../core/transcripts/records.ts'
import type { Spending } from '../../core/transcripts/spending.ts'
import * as field from '../fields.ts'
import { returning } from '../operation.ts'

export const DEFAULT_REPLAY_DAYS = 2
const MOST_DAYS = 3650

export interface HistoryProject {
  root: string
  name: string
  hasBoard: boolean
  lastActiveAt: string
  /** In the days that a replay would cover. */
  sessions: number
  clients: LogClient[]
}

export type ReplayedCard = Pick<Card, 'num' | 'title' | 'column'>

export interface ReplaySummary {
  root: string
  /** Names this replay to `replay.undo`. */
  batch: string
  since: string
  added: number
  /** Cards of an earlier replay whose work has gone on since. */
  updated: number
  /** Pieces of work that the board had already. */
  known: number
  cancelled: boolean
  cards: ReplayedCard[]
}

const daysRule = `must be more than 0 and at most ${MOST_DAYS}`
const days = v.optional(
  v.pipe(v.number(), v.gtValue(0, daysRule), v.maxValue(MOST_DAYS, daysRule)),
  DEFAULT_REPLAY_DAYS,
)

export const replayOperations = {
  /** The folders in which agents have worked lately. It needs no board. */
  'replay.projects': returning<HistoryProject[]>()(v.strictObject({ days })),
  /** `paced` adds the cards in waves, for somebody who is watching. Progress is labelled `reading`, then `adding`. */
  'replay.run': returning<ReplaySummary>()(v.strictObject({ days, paced: field.flag, dryRun: field.flag })),
  /** Ends this process's replay of the board. The cards that it has added stay. */
  'replay.cancel': returning<{ wasRunning: boolean }>()(field.nothing),
  'replay.undo': returning<Undone>()(v.strictObject({ batch: v.optional(field.label) })),
  /** The tokens that sessions spent while they held a card; null if none ever did. */
  'replay.tokens': returning<Spending | null>()(v.strictObject({ card: field.cardReference })),
}
