import { columnOf, findColumn, firstColumnOfKind } from '../board/columns.ts'
import { moveCard } from '../board/commands/move.ts'
import { recordCommit } from '../board/commands/reviews.ts'
import { addComment, setWriteup, withItems } from '../board/commands/texts.ts'
import { updateCard } from '../board/commands/update.ts'
import type { Draft } from '../board/draft.ts'
import { LIMITS } from '../board/limits.ts'
import type { Actor, AgentClient, Card, Column, ColumnKind } from '../board/model.ts'
import type { BoardReader } from '../board/reader.ts'
import { redact } from '../redact.ts'
import { CLAIMANT_PREFIX } from './guard.ts'
import { type Ending, type Job, OUTCOMES, type Report, type Run } from './model.ts'

export const claimantOf = ({ id, client }: Run): Actor & { by: AgentClient } => ({
  by: client === 'command' ? 'agent' : client,
  session: id,
  name: CLAIMANT_PREFIX + id,
})

const BEFORE_THE_CHECKS: ColumnKind[] = ['intake', 'backlog', 'urgent', 'todo', 'blocked', 'notes']

/**
 * Where a run's card stands. Who moved it cannot be known, so only the direction counts: `recalled` and `gone` end the
 * run, which is harmless whoever asked, and a card that has `slipped` onwards is brought back.
 */
export function standingOf(reader: BoardReader, run: Run): 'held' | 'slipped' | 'recalled' | 'gone' {
  const card = reader.byId(run.cardId)
  if (!card || card.deletedAt) return 'gone'
  const { kind } = columnOf(reader.board, card)
  if (kind === 'discarded' || (kind === 'active' && card.claim && card.claim.session !== run.id)) return 'gone'
  if (BEFORE_THE_CHECKS.includes(kind)) return 'recalled'
  return kind === 'active' && card.claim?.name === claimantOf(run).name ? 'held' : 'slipped'
}

export function moveTo(draft: Draft, card: Card, to: ColumnKind | Column): void {
  const column = typeof to === 'string' ? firstColumnOfKind(draft.board, to) : to
  moveCard(draft, card, column, { via: 'dispatch', force: true })
}

/** Acts as the run's claimant. */
export function bringBack(draft: Draft, run: Run): void {
  if (standingOf(draft, run) !== 'slipped') return
  const card = draft.edit(run.cardId)
  card.claim = null
  moveTo(draft, card, 'active')
  Object.assign(card.claim ?? {}, { from: firstColumnOfKind(draft.board, 'todo').id })
}

export function putInLine(draft: Draft, card: Card): void {
  if (!['todo', 'urgent'].includes(columnOf(draft.board, card).kind)) moveTo(draft, card, 'todo')
}

/** Shows on the card how its run ended. Doing so twice changes nothing more. */
export function postEnding(draft: Draft, run: Run, job: Job, { reason, text }: Ending, report: Report): void {
  const standing = standingOf(draft, run)
  if (standing === 'gone') return
  const card = draft.edit(run.cardId)
  const outcome = OUTCOMES[reason]
  updateCard(draft, card, { addChecks: job.brief.checks })
  card.files = withItems(card.files, report.files).slice(0, Math.max(LIMITS.listItems, card.files.length))
  for (const commit of report.commits) recordCommit(draft, card, commit)

  if (outcome === 'passed') {
    setWriteup(draft, card, redact(text))
    moveTo(draft, card, 'review')
  } else if (outcome === 'blocked') {
    if (!card.comments.some(({ id }) => id === run.id)) {
      addComment(draft, card, redact(text))
      Object.assign(card.comments.at(-1) ?? {}, { id: run.id })
    }
    moveTo(draft, card, 'blocked')
  } else if (standing !== 'recalled') moveTo(draft, card, findColumn(draft.board, card.claim?.from ?? '') ?? 'todo')
}
