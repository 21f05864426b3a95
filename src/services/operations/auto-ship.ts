import type { ShipProposal } from '../../api/operations/card.ts'
import type { CheckedInputOf } from '../../api/operations/index.ts'
import { viewOf } from '../../core/board/card-view.ts'
import { firstColumnOfKind } from '../../core/board/columns.ts'
import { moveCard } from '../../core/board/commands/move.ts'
import { recordCommit } from '../../core/board/commands/reviews.ts'
import { bestMatches, commitsAbout } from '../../core/board/commit-match.ts'
import type { Card, Commit } from '../../core/board/model.ts'
import { cardsOfKind } from '../../core/board/queries.ts'
import type { BoardReader } from '../../core/board/reader.ts'
import { Problem } from '../../core/problem.ts'
import { commitsIn } from '../git/git.ts'
import { locateBoard } from '../projects/locate.ts'
import { changeCard } from './card-writes.ts'
import { type OperationContext, read } from './context.ts'

function cardSpokenOf({ board }: BoardReader, commits: Commit[]): Card {
  const [card, ...rivals] = bestMatches([...cardsOfKind(board, 'active'), ...cardsOfKind(board, 'review')], commits)
  if (card && rivals.length === 0) return card
  const fix = 'Name the card: pb auto-ship N'
  if (!card) throw new Problem('not-found', 'These commits speak of no card that is in progress or in review.', { fix })
  const numbers = [card, ...rivals].map(({ num }) => `#${num}`).join(', ')
  throw new Problem('refused', `These commits fit ${numbers} equally well.`, { fix })
}

/** Proposes a write-up from recent commits, and with `apply` ships the card with it. */
export async function autoShip(
  input: CheckedInputOf<'card.autoShip'>,
  context: OperationContext,
): Promise<ShipProposal> {
  const { checkout } = locateBoard(context)
  const recent = await (input.sinceRef
    ? commitsIn(checkout, `${input.sinceRef}..HEAD`)
    : commitsIn(checkout, 'HEAD', ['-1']))
  if (recent.length === 0) {
    throw new Problem('not-found', `There are no commits since ${input.sinceRef}.`, {
      fix: 'Give an earlier --since-ref',
    })
  }
  const reader = await read(context)
  const card = input.card === undefined ? cardSpokenOf(reader, recent) : reader.require(input.card)
  const about = commitsAbout(card, recent)
  const commits = about.length > 0 ? about : recent
  const lines = commits.map(({ sha, subject }) => `- ${sha.slice(0, 7)} ${subject}`)
  const writeup = [lines.join('\n'), input.writeupExtra].filter(Boolean).join('\n\n')
  if (!input.apply) return { card: viewOf(card), commits, writeup, applied: false }

  const shipped = await changeCard(context, card.id, (draft, edited) => {
    for (const commit of commits) recordCommit(draft, edited, commit)
    const own = edited.writeups.find(({ cycle, draft: isDraft }) => cycle === edited.cycle && !isDraft)?.text
    const text = own?.includes(writeup) ? own : [own, writeup].filter(Boolean).join('\n\n')
    moveCard(draft, edited, firstColumnOfKind(draft.board, 'done'), {
      writeup: text,
      via: 'autoship',
      force: input.force,
    })
  })
  return { card: shipped, commits, writeup, applied: true }
}
