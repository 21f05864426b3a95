import { useDeferredValue, useEffect, useLayoutEffect, useMemo } from 'react'
import { boardMatcher } from '../../../../core/board/board-filter.ts'
import { useBoard, useColumns } from '../../../stores/board.ts'
import { useDrag } from '../drag/drag-state.ts'
import { useFilter } from '../filter/filter-state.ts'
import { archivedCounts, forgetArchive, refreshArchive, useArchive } from './archive.ts'
import { type Layout, layOut } from './layout.ts'
import { useGuesses, withGuesses } from './pending.ts'
import { useView } from './view-state.ts'

const TYPING_PAUSE_MS = 150

/** The board as it should be drawn: live and archived cards, with writes that are under way, through the filter. */
export function useLayout(): Layout {
  const columns = useColumns()
  const live = useBoard((board) => board.cards)
  const header = useBoard((board) => board.header)
  const pages = useArchive((archive) => archive.pages)
  const { guesses } = useGuesses()
  const filter = useDeferredValue(useFilter((state) => state.filter))
  const foldedDays = useView((view) => view.foldedDays)
  const archiveKey = useMemo(() => JSON.stringify(archivedCounts({ header, cards: live })), [header, live])
  const archived = useMemo(() => [...new Map<string, number>(JSON.parse(archiveKey)).keys()], [archiveKey])

  useEffect(() => forgetArchive, [])
  useEffect(() => {
    const timer = setTimeout(refreshArchive, filter.text ? TYPING_PAUSE_MS : 0, archived, filter)
    return () => clearTimeout(timer)
  }, [archived, filter])

  const latest = useMemo(() => {
    const matches = boardMatcher(filter)
    const older = archived.flatMap((column) => pages.get(column)?.cards ?? [])
    const cards = [...new Map([...older.map((card) => [card.id, card] as const), ...live]).values()]
      .map((card) => withGuesses(card, guesses))
      .filter((card) => !card.deletedAt && matches(card))
    const hasMore = (column: string): boolean => archived.includes(column) && (pages.get(column)?.more ?? true)
    return layOut({ columns, cards, hasMore, foldedDays })
  }, [columns, live, archived, pages, guesses, filter, foldedDays])

  // Nothing shifts under a drag. What agents did meanwhile shows when it ends.
  const layout = useDrag((drag) => drag.frozen) ?? latest
  useLayoutEffect(() => useView.setState({ layout }), [layout])
  return layout
}
