import { columnOf } from '../board/columns.ts'
import { isSameCommit } from '../board/commands/reviews.ts'
import type { Card, ColumnKind, HistoryEvent } from '../board/model.ts'
import type { BoardReader } from '../board/reader.ts'
import { groupedBy } from '../grouping.ts'
import { type Period, periodsOf } from '../transcripts/spending.ts'
import { shaKey } from './sha-key.ts'
import type { Stretch } from './stretches.ts'

export const REPLAY_FORMAT = 'replay'

export const isReplayed = (card: Card): boolean => card.source?.format === REPLAY_FORMAT

/** Nobody but a replay has changed it. An undo and its redo leave a card as it was. */
export const isUntouched = (card: Card): boolean =>
  isReplayed(card) && card.history.every(({ by, type }) => by === 'replay' || type === 'undone')

/** Taken back with its replay, so it may come again. A card that somebody deleted may not. */
export const isUndone = (card: Card): boolean => card.deletedAt !== null && isUntouched(card)

const WORKED_ON: ColumnKind[] = ['active', 'review', 'done']

const dayOf = (time: string): string => time.slice(0, 10)

interface Evidence {
  card: Card
  periods: Period[]
  /** Moments at which an agent reported work on the card, which it can do without ever holding it. */
  reports: HistoryEvent[]
}

function tells({ card, periods, reports }: Evidence, stretch: Stretch): boolean {
  const { worker, start, end, nextPromptAt, commits, files } = stretch
  // Hooks can start their card after the turn's last record is written.
  const overlaps = ({ from, to }: Period): boolean => start <= to && (nextPromptAt === null || from < nextPromptAt)
  if (periods.some((period) => period.session === worker?.session && overlaps(period))) return true
  const isFromWorker = ({ by, session }: HistoryEvent): boolean =>
    session ? session === worker?.session : [worker?.client, 'agent', 'import'].includes(by)
  if (worker && reports.some((event) => start <= event.at && event.at <= end && isFromWorker(event))) return true
  if (!card.commits.some((own) => commits.some(({ sha }) => isSameCommit(sha, own.sha)))) return false
  // One commit can hold several jobs, so it settles the matter only for a card with no sessions of its own to go by.
  return !worker || periods.length === 0 || (!isReplayed(card) && files.every((file) => card.files.includes(file)))
}

/** Finds the card that already tells of a stretch, whether a replay, a hook, an agent or an import made it. */
export function coverageOf(reader: BoardReader, since: string, now: string): (stretch: Stretch) => Card | undefined {
  const isReport = ({ type, to, by }: HistoryEvent): boolean =>
    by !== 'replay' && (type === 'committed' || WORKED_ON.includes(columnOf(reader.board, { column: to ?? '' }).kind))
  const evidence = [...reader.everyCard(since)]
    .filter((card) => (card.updatedAt >= since || card.claim) && !isUndone(card))
    .map((card) => ({ card, periods: periodsOf(reader.board, card, now), reports: card.history.filter(isReport) }))
  const index = groupedBy(evidence, ({ card, periods, reports }) => [
    ...periods.map(({ session }) => session),
    ...reports.map(({ session, at }) => session ?? dayOf(at)),
    ...card.commits.map(shaKey),
  ])
  return (stretch) => {
    const { worker, start, end, commits } = stretch
    const keys = [...(worker ? [worker.session, dayOf(start), dayOf(end)] : []), ...commits.map(shaKey)]
    return keys.flatMap((key) => index.get(key) ?? []).find((candidate) => tells(candidate, stretch))?.card
  }
}
