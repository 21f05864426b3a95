import type { Card } from '../../../../core/board/model.ts'
import { shorten } from '../../../../core/text.ts'
import { textsOf } from '../../../i18n/language.ts'
import { type BoardState, useBoard } from '../../../stores/board.ts'
import { showToast } from '../../../stores/toasts.ts'
import { messages } from '../messages.ts'
import { deleteCards, nameCards } from './card-actions.ts'

const TITLE_SHOWN = 120

function announce(cards: Card[], kind: 'suggested' | 'observed', project: string | null): void {
  const [first] = cards
  if (!first) return
  const t = textsOf(messages)
  showToast({
    title: t[`${kind}Toast`](nameCards(cards)),
    detail: cards.length === 1 ? shorten(first.title, TITLE_SHOWN) : undefined,
    action: { label: t.undo, run: () => deleteCards(cards, project) },
  })
}

function onChange(board: BoardState, before: BoardState): void {
  if (board.cards === before.cards || board.header?.id !== before.header?.id) return
  // A card that comes back from the archive is not new, and neither is its number.
  const highest = [...before.cards.values()].reduce((most, { num }) => Math.max(most, num), 0)
  const added = [...board.cards.values()].filter(({ num, deletedAt }) => num > highest && !deletedAt)
  for (const kind of ['suggested', 'observed'] as const) {
    announce(
      added.filter(({ capture }) => capture === kind),
      kind,
      board.project,
    )
  }
}

/** Tells of each card that a rule or an agent adds unasked, with a way to take it back. */
export const announceCaptures = (): void => void useBoard.subscribe(onChange)
