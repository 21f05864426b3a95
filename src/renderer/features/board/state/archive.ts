import { create } from 'zustand'
import type { BoardFilter } from '../../../../core/board/board-filter.ts'
import type { Card } from '../../../../core/board/model.ts'
import { attempt } from '../../../client/call.ts'
import type { BoardState } from '../../../stores/board.ts'

import { isFiltering, useFilter } from '../filter/filter-state.ts'

interface Pages {
  cards: Card[]
  more: boolean
}

const PAGE = 100

interface ArchiveState {
  /** What has been read, by column. */
  pages: ReadonlyMap<string, Pages>
  /** The reads that count. Each refresh starts another round, and answers to the last one are dropped. */
  round: { filter: BoardFilter; loading: Set<string> } | null
}

export const useArchive = create<ArchiveState>(() => ({ pages: new Map(), round: null }))

/** The columns that have archived cards, each with their number. */
export function archivedCounts({ header, cards }: Pick<BoardState, 'header' | 'cards'>): [string, number][] {
  const counts = new Map(Object.entries(header?.counts ?? {}))
  for (const card of cards.values()) if (!card.deletedAt) counts.set(card.column, (counts.get(card.column) ?? 0) - 1)
  return [...counts].filter(([, count]) => count > 0)
}

async function read(column: string, kept: Card[], limit: number): Promise<void> {
  const { round } = useArchive.getState()
  if (round?.filter !== useFilter.getState().filter || round.loading.has(column)) return
  round.loading.add(column)
  const page = await attempt('board.archived', { column, filter: round.filter, offset: kept.length, limit })
  round.loading.delete(column)
  if (!page || round !== useArchive.getState().round) return
  const held = { cards: [...kept, ...page.cards], more: page.more }
  useArchive.setState(({ pages }) => ({ pages: new Map(pages).set(column, held) }))
}

export const loadOlder = (column: string): Promise<void> =>
  read(column, useArchive.getState().pages.get(column)?.cards ?? [], PAGE)

/** Reads again after the filter or the archive has changed. The old pages stay on screen meanwhile. */
export function refreshArchive(columns: string[], filter: BoardFilter): void {
  const { pages, round } = useArchive.getState()
  useArchive.setState({ round: { filter, loading: new Set() } })
  for (const column of columns) {
    const held = pages.get(column)?.cards.length
    const limit = Math.max(PAGE, filter === round?.filter ? (held ?? 0) : 0)
    if (isFiltering(filter) || held !== undefined) void read(column, [], limit)
  }
}

export const forgetArchive = (): void => useArchive.setState(useArchive.getInitialState())
