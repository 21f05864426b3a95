import { type ReactElement, useDeferredValue, useEffect, useLayoutEffect, useRef } from 'react'
import { Slot } from '../../shell/slot.tsx'
import styles from './board.module.css'
import { CardMenu } from './cards/card-menu.tsx'
import { useComposerColumn } from './cards/composer-state.ts'
import { OriginTip } from './cards/origin-tip.tsx'
import { SelectionBar } from './cards/selection-bar.tsx'
import { ColumnView } from './columns/column-view.tsx'
import { DragArea } from './drag/drag-area.tsx'
import { Gliding } from './drag/glide.tsx'
import { FilterBar } from './filter/filter-bar.tsx'
import { bindBoardKeys } from './keyboard.ts'
import { bindPanAndZoom } from './pan-and-zoom.ts'
import type { ColumnLayout } from './state/layout.ts'
import { watchSessions } from './state/sessions.ts'
import { useLayout } from './state/use-layout.ts'
import { useView } from './state/view-state.ts'
import { useZoom } from './state/zoom.ts'
import { Toolbar } from './toolbar.tsx'

/** Stacked columns share their lane's height evenly, each taking no more than it needs. The last open one takes the rest. */
function rowSizes(lane: ColumnLayout[], composing: string | undefined): string {
  const last = lane.findLast(({ column }) => !column.folded)
  const sizeOf = (layout: ColumnLayout): string => {
    if (layout.column.folded) return 'max-content'
    return `minmax(${layout.column.id === composing ? 150 : 72}px, ${layout === last ? 'auto' : 'max-content'})`
  }
  return lane.map(sizeOf).join(' ')
}

const overlays = (
  <>
    <CardMenu />
    <OriginTip />
    <SelectionBar />
  </>
)
const banners = <Slot name="banners" />

export function BoardView(): ReactElement {
  const layout = useLayout()
  const composing = useComposerColumn(layout.columns.map(({ column }) => column))
  const { zoom } = useZoom()
  // Most banners load code and ask questions of their own, which can wait for the cards.
  const shownBanners = useDeferredValue(banners, null)
  const board = useRef<HTMLDivElement>(null)

  useLayoutEffect(watchSessions, [])
  useEffect(bindBoardKeys, [])
  useEffect(() => bindPanAndZoom(board.current as HTMLElement), [])
  useLayoutEffect(() => () => useView.setState(useView.getInitialState()), [])

  return (
    <>
      <Toolbar />
      {shownBanners}
      <FilterBar layout={layout} />
      <DragArea board={board}>
        <div ref={board} className={styles.board} data-board>
          <Gliding layout={layout} board={board}>
            <div className={styles.lanes} style={{ zoom }}>
              {layout.lanes.map((lane) => (
                <div
                  key={lane[0]?.column.id}
                  className={styles.lane}
                  style={{ gridTemplateRows: rowSizes(lane, composing) }}
                >
                  {lane.map((column) => (
                    <ColumnView key={column.column.id} layout={column} composing={column.column.id === composing} />
                  ))}
                </div>
              ))}
            </div>
          </Gliding>
        </div>
      </DragArea>
      {overlays}
    </>
  )
}
