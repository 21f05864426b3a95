import { create } from 'zustand'
import type { BoardFilter } from '../../../../core/board/board-filter.ts'
import { useBoard } from '../../../stores/board.ts'

export const FILTER_FIELD = 'board-filter'

export const useFilter = create<{ filter: BoardFilter }>(() => ({ filter: {} }))

export const changeFilter = (change: BoardFilter): void =>
  useFilter.setState(({ filter }) => ({ filter: { ...filter, ...change } }))

export const clearFilter = (): void => useFilter.setState({ filter: {} })

export function toggleTag(tag: string): void {
  const { tags = [] } = useFilter.getState().filter
  changeFilter({ tags: tags.includes(tag) ? tags.filter((other) => other !== tag) : [...tags, tag] })
}

export function isFiltering({ text, tags, priority, session, since, until }: BoardFilter): boolean {
  return Boolean(text?.trim() || tags?.length || session || since || until) || priority !== undefined
}

/** The local midnight that is this many days after the start of `day`. */
export function midnight(day: string, daysLater = 0): string {
  const date = new Date(`${day}T00:00`)
  date.setDate(date.getDate() + daysLater)
  return date.toISOString()
}

useBoard.subscribe((board, before) => board.project !== before.project && clearFilter())
