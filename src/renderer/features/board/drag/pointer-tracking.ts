import { shownColumn } from '../state/view-state.ts'
import { type CardTarget, type ColumnTarget, takesPosition, useDrag } from './drag-state.ts'

interface Point {
  x: number
  y: number
}

const EDGE = 56
/** Pixels a millisecond, with the pointer right at the edge. */
const TOP_SPEED = 1.2
const LONGEST_FRAME_MS = 50
/** The share of a column's width, on each side, that means "beside it" rather than "under it". */
const SIDE = 0.28

function distanceTo(element: Element, { x, y }: Point): number {
  const { left, right, top, bottom } = element.getBoundingClientRect()
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom))
}

/** The nearest column, so that the gaps between columns are no dead ground. None outside the board. */
function columnAt(board: HTMLElement, point: Point): HTMLElement | undefined {
  if (distanceTo(board, point) > 0) return undefined
  const columns = [...board.querySelectorAll<HTMLElement>('[data-column]')]
  const distances = columns.map((column) => distanceTo(column, point))
  return columns[distances.indexOf(Math.min(...distances))]
}

function cardTargetIn(element: HTMLElement, { y }: Point): CardTarget {
  const column = element.dataset.column ?? ''
  const layout = shownColumn(column)
  const list = element.querySelector('[data-scroller]')?.getBoundingClientRect()
  if (!layout || !list || !takesPosition(layout.column)) return { column, before: null }
  const level = Math.min(Math.max(y, list.top), list.bottom)
  const below = [...element.querySelectorAll<HTMLElement>('[data-card]')].find((card) => {
    const { top, height } = card.getBoundingClientRect()
    return top + height / 2 > level
  })
  return { column, before: below?.dataset.card ?? null }
}

function columnTargetIn(element: HTMLElement, { x }: Point): ColumnTarget {
  const { left, width } = element.getBoundingClientRect()
  const across = (x - left) / width
  return { column: element.dataset.column ?? '', side: across < SIDE ? 'left' : across > 1 - SIDE ? 'right' : 'under' }
}

/** From -1 at the start of the span to 1 at its end, and 0 away from its edges. */
function pull(position: number, start: number, end: number): number {
  const edge = Math.min(EDGE, (end - start) / 4)
  const depth = (distance: number): number => Math.min(1, Math.max(0, 1 - distance / edge)) ** 2
  return edge > 0 ? depth(end - position) - depth(position - start) : 0
}

function scrollNearEdges(board: HTMLElement, list: Element | null | undefined, point: Point, step: number): void {
  const { left, right } = board.getBoundingClientRect()
  board.scrollLeft += pull(point.x, left, right) * step
  if (!list) return
  const { top, bottom } = list.getBoundingClientRect()
  list.scrollTop += pull(point.y, top, bottom) * step
}

function aim(column: HTMLElement | undefined, point: Point): void {
  const drag = useDrag.getState()
  const [key, target] = drag.column
    ? (['columnTarget', column ? columnTargetIn(column, point) : null] as const)
    : (['target', column ? cardTargetIn(column, point) : null] as const)
  if (JSON.stringify(target) !== JSON.stringify(drag[key])) useDrag.setState({ [key]: target })
}

/**
 * Follows the pointer through a drag: finds the target and scrolls near the edges. It looks at what is on screen in
 * each frame, because a virtual list has no fixed set of targets to measure beforehand. Returns the function that stops it.
 */
export function trackPointer(board: HTMLElement, start: Point): () => void {
  let point = start
  let last = performance.now()
  let frame = requestAnimationFrame(function onFrame(now: number): void {
    const column = columnAt(board, point)
    aim(column, point)
    const step = Math.min(Math.max(0, now - last), LONGEST_FRAME_MS) * TOP_SPEED
    if (column) scrollNearEdges(board, useDrag.getState().lead && column.querySelector('[data-scroller]'), point, step)
    last = now
    frame = requestAnimationFrame(onFrame)
  })
  const listening = new AbortController()
  const options = { capture: true, signal: listening.signal }
  const note = ({ clientX, clientY }: MouseEvent): void => {
    point = { x: clientX, y: clientY }
  }
  addEventListener('mousemove', note, options)
  // No shortcut runs during a drag, and Escape ends only the drag.
  addEventListener('keydown', (event) => event.preventDefault(), options)
  // A quick drop can come before the next frame.
  addEventListener(
    'mouseup',
    (event) => {
      note(event)
      aim(columnAt(board, point), point)
    },
    options,
  )
  return () => {
    cancelAnimationFrame(frame)
    listening.abort()
  }
}
