import { type Card, type Column, type ColumnKind, PRIORITIES, type Priority } from '../../../../core/board/model.ts'
import { attempt, call, showProblem } from '../../../client/call.ts'
import { textsOf } from '../../../i18n/language.ts'
import { useBoard } from '../../../stores/board.ts'
import { showToast } from '../../../stores/toasts.ts'
import { messages } from '../messages.ts'
import { type Guess, inTurn, optimistically } from '../state/pending.ts'
import { playSound } from './sounds.ts'

type Numbered = Pick<Card, 'id' | 'num'>

const MOST_NAMED = 3
/** Beyond any real order, and finer than any real gap. */
const FAR = 1e6
const NEAR = 1e-10

const idsOf = (cards: Numbered[]): string[] => cards.map(({ id }) => id)

const sameGuess = (cards: Numbered[], change: Partial<Card>): Guess => new Map(cards.map(({ id }) => [id, change]))

/** `#4, #7`, or `12 cards`. */
export function nameCards(cards: Numbered[]): string {
  return cards.length > MOST_NAMED
    ? textsOf(messages).cards(cards.length)
    : cards.map(({ num }) => `#${num}`).join(', ')
}

export const columnOfKind = (kind: ColumnKind): Column | undefined =>
  useBoard.getState().header?.columns.find((column) => column.kind === kind)

/** `before` is the card to land above, or null for the bottom. By default, the top. */
export async function moveCards(cards: Card[], column: Column, before?: Card | null): Promise<void> {
  const { project } = useBoard.getState()
  const now = new Date().toISOString()
  const orderOf = (index: number): number =>
    before ? before.order - (cards.length - index) * NEAR : (before === null ? FAR : -FAR) + index
  const arrival = { column: column.id, updatedAt: now, doneAt: column.kind === 'done' ? now : null }
  const guess: Guess = new Map(
    cards.map((card, index) => [card.id, { ...(card.column !== column.id && arrival), order: orderOf(index) }]),
  )
  const input = { cards: idsOf(cards), column: column.id, before: before === null ? null : before?.id }

  async function send(force: boolean): Promise<void> {
    try {
      await optimistically(guess, () => call('card.move', { ...input, force }, project))
      if (column.kind === 'done') playSound('done')
      if (column.kind === 'discarded') playSound('discard')
    } catch (error) {
      showProblem(error, () => send(true))
    }
  }
  await send(false)
}

export async function moveToKind(cards: Card[], kind: ColumnKind): Promise<void> {
  const column = columnOfKind(kind)
  const moving = cards.filter((card) => card.column !== column?.id)
  if (column && moving.length > 0) await moveCards(moving, column)
}

export function setPriority(cards: Card[], priority: Priority | null): Promise<void> {
  const { project } = useBoard.getState()
  const input = { cards: idsOf(cards), priority }
  return optimistically(sameGuess(cards, { priority }), () => call('card.update', input, project)).catch(showProblem)
}

/** None, low, medium, critical, and none again. */
export function cyclePriority(cards: Card[]): Promise<void> {
  const current = cards[0]?.priority
  return setPriority(cards, current ? (PRIORITIES[PRIORITIES.indexOf(current) - 1] ?? null) : 'low')
}

export function changeTags(cards: Card[], change: { addTags?: string[]; removeTags?: string[] }): Promise<unknown> {
  const { project } = useBoard.getState()
  return inTurn(() => attempt('card.update', { cards: idsOf(cards), ...change }, project))
}

export async function deleteCards(cards: Numbered[], project = useBoard.getState().project): Promise<void> {
  const input = { cards: idsOf(cards) }
  try {
    const guess = sameGuess(cards, { deletedAt: new Date().toISOString() })
    await optimistically(guess, () => call('card.delete', input, project))
  } catch (error) {
    return showProblem(error)
  }
  playSound('delete')
  const t = textsOf(messages)
  const restore = (): Promise<unknown> => inTurn(() => attempt('card.restore', input, project))
  showToast({ title: t.deleted(nameCards(cards)), action: { label: t.undo, run: restore } })
}

/** Its archived cards too. */
export async function emptyColumn(column: Column): Promise<void> {
  const { project } = useBoard.getState()
  const page = await attempt('card.list', { column: column.id }, project)
  if (page?.cards.length) await deleteCards(page.cards, project)
}
