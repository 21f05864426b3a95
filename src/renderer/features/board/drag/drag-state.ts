import { create } from 'zustand'
import { isClosedKind } from '../../../../core/board/columns.ts'
import type { Card, Column } from '../../../../core/board/model.ts'
import { columnName, textsOf } from '../../../i18n/language.ts'
import { useBoard } from '../../../stores/board.ts'
import { moveCards, nameCards } from '../actions/card-actions.ts'
import { placeColumn } from '../columns/column-actions.ts'
import { messages } from '../messages.ts'
import type { Layout } from '../state/layout.ts'
import { shownColumn, subjectsOf, useView } from '../state/view-state.ts'

export interface CardTarget {
  column: string
  /** The id of the card to land above; null for the bottom. */
  before: string | null
}

export interface ColumnTarget {
  column: string
  side: 'left' | 'right' | 'under'
}

interface DragState {
  /** The layout as it was when the drag began; null when there is no drag. */
  frozen: Layout | null
  /** The card that was picked up, and all that go with it. */
  lead: Card | null
  cards: Card[]
  byKeyboard: boolean
  target: CardTarget | null
  column: Column | null
  columnTarget: ColumnTarget | null
  /** For a screen reader. */
  announcement: string
}

const AT_REST = {
  frozen: null,
  lead: null,
  cards: [],
  byKeyboard: false,
  target: null,
  column: null,
  columnTarget: null,
}

/** A drag only moves an indicator. Moving the cards themselves would move the targets, and never settle on a boundary. */
export const useDrag = create<DragState>(() => ({ ...AT_REST, announcement: '' }))

/** Whether a card can be dropped at a chosen place in the column, rather than only into it. */
export const takesPosition = (column: Column): boolean => !column.folded && !isClosedKind(column.kind)

export function pickUp(lead: Card, byKeyboard: boolean): void {
  const cards = subjectsOf(lead)
  const announcement = byKeyboard ? textsOf(messages).pickedUp(nameCards(cards)) : ''
  useDrag.setState({ frozen: useView.getState().layout, lead, cards, byKeyboard, announcement })
}

export const pickUpColumn = (column: Column): void => useDrag.setState({ frozen: useView.getState().layout, column })

export const putBack = (): void => useDrag.setState({ ...AT_REST, announcement: textsOf(messages).putBack })

/** The first card from `before` downwards that will still be there: not one being dragged, or one that an agent took. */
function anchorFor({ column, before }: CardTarget, moving: Card[]): Card | null {
  const cards = shownColumn(column)?.cards ?? []
  const start = cards.findIndex(({ id }) => id === before)
  const movingIds = new Set(moving.map(({ id }) => id))
  const current = (start < 0 ? [] : cards.slice(start)).map(({ id }) => useBoard.getState().cards.get(id))
  return current.find((card) => card?.column === column && !card.deletedAt && !movingIds.has(card.id)) ?? null
}

function dropCards(cards: Card[], target: CardTarget): void {
  const column = shownColumn(target.column)?.column
  if (!column) return
  const arriving = cards.filter((card) => card.column !== column.id)
  useDrag.setState({ announcement: textsOf(messages).dropped(nameCards(cards), columnName(column)) })
  if (!takesPosition(column)) {
    if (arriving.length > 0) void moveCards(arriving, column)
    return
  }
  const anchor = anchorFor(target, cards)
  const [only] = cards.length === 1 && arriving.length === 0 ? cards : []
  const staysPut = only && anchorFor({ column: column.id, before: only.id }, cards) === anchor
  if (!staysPut) void moveCards(cards, column, anchor)
}

/** Ends the drag with its one write. */
export function drop(): void {
  const { cards, target, column, columnTarget } = useDrag.getState()
  if (target) dropCards(cards, target)
  if (column && columnTarget) void placeColumn(column, columnTarget)
  useDrag.setState(AT_REST)
}
