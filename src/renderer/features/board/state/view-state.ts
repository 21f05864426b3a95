import { create } from 'zustand'
import type { Card } from '../../../../core/board/model.ts'
import type { ColumnLayout, Layout } from './layout.ts'

interface ViewState {
  /** What is on screen, for the code that answers keys and drags. */
  layout: Layout
  selection: ReadonlySet<string>
  /** The card that has the focus. It stays mounted, and takes the focus with it to another column. */
  cursor: string | null
  /** A card to scroll to. Each request is a new object. */
  reveal: { id: string } | null
  menu: { card: string; x: number; y: number } | null
  /** What has been typed is kept here, since the field is made anew when an agent rearranges its lane. */
  renaming: { column: string; typed?: string } | null
  foldedDays: ReadonlySet<string>
}

export const useView = create<ViewState>(() => ({
  layout: { lanes: [], columns: [], cards: new Map() },
  selection: new Set(),
  cursor: null,
  reveal: null,
  menu: null,
  renaming: null,
  foldedDays: new Set(),
}))

function toggled(items: ReadonlySet<string>, item: string): Set<string> {
  const next = new Set(items)
  if (!next.delete(item)) next.add(item)
  return next
}

export const focusCard = (id: string | undefined): void => useView.setState({ cursor: id ?? null })

export const revealCard = (id: string): void => useView.setState({ reveal: { id } })

export const toggleDay = (day: string): void =>
  useView.setState(({ foldedDays }) => ({ foldedDays: toggled(foldedDays, day) }))

export const shownColumn = (id: string): ColumnLayout | undefined =>
  useView.getState().layout.columns.find(({ column }) => column.id === id)

export const toggleSelected = (id: string): void =>
  useView.setState(({ selection }) => ({ selection: toggled(selection, id) }))

export const select = (cards: Card[]): void =>
  useView.setState(({ selection }) => ({ selection: new Set([...selection, ...cards.map(({ id }) => id)]) }))

export const clearSelection = (): void => useView.setState({ selection: new Set() })

/** Selects from the card last selected in the same column as far as this one. */
export function selectUpTo(card: Card): void {
  const shown = shownColumn(card.column)?.shown ?? []
  const indexOf = (id: string): number => shown.findIndex((other) => other.id === id)
  const end = indexOf(card.id)
  const anchor = [...useView.getState().selection].findLast((id) => indexOf(id) >= 0)
  const start = anchor === undefined ? end : indexOf(anchor)
  select(shown.slice(Math.min(start, end), Math.max(start, end) + 1))
}

/** In board order. A selected card that the filter hides, or that is gone, is never acted on. */
export function selectedCards({ layout, selection }: ViewState = useView.getState()): Card[] {
  return selection.size === 0 ? [] : layout.columns.flatMap(({ cards }) => cards.filter(({ id }) => selection.has(id)))
}

/** What an action on this card applies to: the selection if the card is part of it, or else the card alone. */
export const subjectsOf = (card: Card): Card[] => (useView.getState().selection.has(card.id) ? selectedCards() : [card])
