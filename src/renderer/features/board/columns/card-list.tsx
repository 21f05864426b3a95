import { defaultRangeExtractor, type Range, useVirtualizer } from '@tanstack/react-virtual'
import { ChevronDown } from 'lucide-react'
import { memo, type ReactElement, useCallback, useDeferredValue, useEffect, useRef } from 'react'
import { formatNearDay, useToday } from '../../../i18n/dates.ts'
import { useLanguage, useMessages } from '../../../i18n/language.ts'
import { Button } from '../../../ui/button.tsx'
import { CardTile } from '../cards/card-tile.tsx'
import { takesPosition, useDrag } from '../drag/drag-state.ts'
import { messages } from '../messages.ts'
import { loadOlder, useArchive } from '../state/archive.ts'
import type { ColumnLayout, Row } from '../state/layout.ts'
import { toggleDay, useView } from '../state/view-state.ts'
import styles from './column.module.css'

const ESTIMATED_HEIGHTS = { card: 100, day: 28, more: 32 }
const OVERSCAN = 2

const DayRow = memo(function DayRow({
  day,
  count,
  folded,
}: {
  day: string
  count: number
  folded: boolean
}): ReactElement {
  useToday()
  useLanguage()
  return (
    <button type="button" className={styles.day} aria-expanded={!folded} onClick={() => toggleDay(day)}>
      <ChevronDown size={12} />
      {formatNearDay(day)} <span>{count}</span>
    </button>
  )
})

/** Reads on as soon as it is scrolled to. The button is for when that has failed. */
function MoreRow({ column }: { column: string }): ReactElement {
  const t = useMessages(messages)
  const archive = useArchive()
  const frozen = useDrag((drag) => drag.frozen !== null)
  useEffect(() => {
    if (archive.round && !frozen) void loadOlder(column)
  }, [column, archive, frozen])
  return (
    <Button variant="ghost" size="small" className={styles.more} onClick={() => loadOlder(column)}>
      {t.older}
    </Button>
  )
}

const indexOf = (rows: Row[], id: string | null | undefined): number =>
  id ? rows.findIndex(({ key }) => key === id) : -1

/** Draws only the rows in view, with the dragged card and the focused one wherever they are. */
export function CardList({ layout: { column, rows, shown } }: { layout: ColumnLayout }): ReactElement {
  const scroller = useRef<HTMLDivElement>(null)
  const cursor = useView((view) => indexOf(rows, view.cursor))
  const dragged = useDrag((drag) => (drag.lead?.column === column.id ? indexOf(rows, drag.lead.id) : -1))
  const before = useDrag(({ target }) =>
    target?.column === column.id && takesPosition(column) ? target.before : undefined,
  )
  const reveal = useView((view) => (indexOf(rows, view.reveal?.id) >= 0 ? view.reveal : null))

  const list = useVirtualizer({
    count: rows.length,
    // The first frame draws only what shows, which shortens the launch.
    overscan: useDeferredValue(OVERSCAN, 0),
    useFlushSync: false,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => ESTIMATED_HEIGHTS[rows[index]?.type ?? 'card'],
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    rangeExtractor: useCallback(
      (range: Range) =>
        [...new Set([...defaultRangeExtractor(range), cursor, dragged])]
          .filter((index) => index >= 0)
          .sort((a, b) => a - b),
      [cursor, dragged],
    ),
  })

  useEffect(() => {
    if (!reveal) return
    list.scrollToIndex(indexOf(rows, reveal.id))
    scroller.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
    useView.setState({ reveal: null })
  }, [reveal, rows, list])

  const items = list.getVirtualItems()
  const firstCard = items.find(({ index }) => rows[index]?.type === 'card')?.index
  const indicatorOn = (row: Row): string | undefined =>
    before === row.key ? 'above' : before === null && row.key === shown.at(-1)?.id ? 'below' : undefined

  return (
    <div ref={scroller} className={styles.scroller} data-scroller>
      <ul className={styles.rows} style={{ height: list.getTotalSize() }}>
        {items.map(({ index, key, start }) => {
          const row = rows[index] as Row
          return (
            <li
              key={key}
              ref={list.measureElement}
              data-index={index}
              data-indicator={indicatorOn(row)}
              style={{ top: start }}
            >
              {row.type === 'card' && <CardTile card={row.card} first={index === firstCard} />}
              {row.type === 'day' && <DayRow day={row.day} count={row.count} folded={row.folded} />}
              {row.type === 'more' && <MoreRow column={column.id} />}
            </li>
          )
        })}
      </ul>
    </div>
  )
}
