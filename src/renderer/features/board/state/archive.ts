import { create } from 'zustand'
import type { BoardFilter } from '../../../../core/board/board-filter.ts'
import type { Card } from '../../../../core/board/model.ts'
import { call, showProblem } from '../../../client/call.ts'
import type { BoardState } from '../../../stores/board.ts'

interface Pages {
  cards: Card[]
  more: boolean
}

const PAGE = 100

/** What has been read from the archive, by column. */
export const useArchive = create<{ pages: ReadonlyMap<string, Pages> }>(() => ({ pages: new Map() }))

let current = { filter: {} as BoardFilter, loading: new Set<string>() }

/** The columns that have archived cards, each with their number. */
export function archivedCounts({ header, cards }: Pick<BoardState, 'header' | 'cards'>): [string, number][] {
  const counts = new Map(Object.entries(header?.counts ?? {}))
  for (const card of cards.values()) if (!card.deletedAt) counts.set(card.column, (counts.get(card.column) ?? 0) - 1)
  return [...counts].filter(([, count]) => count > 0)
}

async function read(column: string, kept: Card[], limit: number): Promise<void> {
  const reading = current
  if (reading.loading.has(column)) return
  reading.loading.add(column)
  try {
    const { cards, more } = await call('board.archived', { column, filter: reading.filter, offset: kept.length, limit })
    if (reading !== current) return
    useArchive.setState(({ pages }) => ({ pages: new Map(pages).set(column, { cards: [...kept, ...cards], more }) }))
  } catch (error) {
    showProblem(error)
  } finally {
    reading.loading.delete(column)
  }
}

export const loadOlder = (column: string): Promise<void> =>
  read(column, useArchive.getState().pages.get(column)?.cards ?? [], PAGE)

/** Reads again after the filter or the archive has changed. The old pages stay on screen meanwhile. */
export function refreshArchive(columns: string[], filter: BoardFilter, filtering: boolean): void {
  const sameFilter = filter === current.filter
  current = { filter, loading: new Set() }
  const { pages } = useArchive.getState()
  for (const column of columns) {
    const held = pages.get(column)?.cards.length
    if (filtering || held !== undefined) void read(column, [], Math.max(PAGE, sameFilter ? (held ?? 0) : 0))
  }
}

export function forgetArchive(): void {
  current = { filter: {}, loading: new Set() }
  useArchive.setState({ pages: new Map() })
}
