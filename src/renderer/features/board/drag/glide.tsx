import { Component, type ReactNode, type RefObject } from 'react'
import { isMotionReduced } from '../../../stores/preferences.ts'
import type { Layout } from '../state/layout.ts'
import { useView } from '../state/view-state.ts'
import { useZoom } from '../state/zoom.ts'

const GLIDE_MS = 480
const SETTLE_MS = 180
const MOST_AT_ONCE = 12
const EASING = 'cubic-bezier(0.3, 0, 0.15, 1)'

/** Cards that are about to leave the pointer, and so need no other glide. */
const dropped = new Set<string>()

export const tileOf = (id: string): HTMLElement | null => document.querySelector(`[data-card="${CSS.escape(id)}"]`)

/** Lifts the element out of its scrolling column, which would clip it, for as long as it moves. */
function fly(
  element: HTMLElement,
  from: DOMRect,
  to: DOMRect,
  zoom: number,
  last: Keyframe,
  duration: number,
): Animation {
  const px = (length: number): string => `${length / zoom}px`
  const place = { left: px(to.left), top: px(to.top), width: px(to.width) }
  Object.assign(element.style, { ...place, position: 'fixed', zIndex: 10, pointerEvents: 'none' })
  const first = { translate: `${px(from.left - to.left)} ${px(from.top - to.top)}` }
  return element.animate([first, last], { duration, easing: EASING })
}

function flyTile(tile: HTMLElement, from: DOMRect, duration: number): void {
  const row = tile.parentElement as HTMLElement
  for (const earlier of tile.getAnimations()) earlier.cancel()
  tile.removeAttribute('style')
  row.style.minHeight = `${row.offsetHeight}px`
  const flight = fly(tile, from, tile.getBoundingClientRect(), useZoom.getState().zoom, { translate: '0 0' }, duration)
  flight.onfinish = () => {
    tile.removeAttribute('style')
    row.style.minHeight = ''
  }
}

/** For a card whose new place is folded or scrolled away: a copy of it vanishes into the column's heading. */
function flyCopy(copy: HTMLElement, from: DOMRect, column: Element): void {
  copy.removeAttribute('data-card')
  copy.inert = true
  document.body.append(copy)
  const flight = fly(
    copy,
    from,
    column.getBoundingClientRect(),
    1,
    { translate: '0 0', opacity: 0, scale: 0.8 },
    GLIDE_MS,
  )
  flight.onfinish = () => copy.remove()
}

function isInView(tile: HTMLElement): boolean {
  const own = tile.getBoundingClientRect()
  const list = tile.closest('[data-scroller]')?.getBoundingClientRect()
  return list !== undefined && own.bottom > list.top && own.top < list.bottom
}

function glide(id: string, from: DOMRect, copy: HTMLElement | null, duration: number): void {
  // By the next frame the lists have measured their rows.
  requestAnimationFrame(() => {
    dropped.delete(id)
    const tile = tileOf(id)
    const columnId = useView.getState().layout.cards.get(id)?.column ?? ''
    const column = document.querySelector(`[data-column="${CSS.escape(columnId)}"]`)
    if (tile && isInView(tile)) flyTile(tile, from, duration)
    else if (copy && column) flyCopy(copy, from, column)
  })
}

export function glideFromOverlay(id: string): void {
  const from = document.querySelector('[data-carried]')?.getBoundingClientRect()
  if (!from || isMotionReduced()) return
  dropped.add(id)
  glide(id, from, null, SETTLE_MS)
}

interface GlidingProps {
  layout: Layout
  board: RefObject<HTMLElement | null>
  children: ReactNode
}

/** Makes cards glide between columns. It is a class because only a class can look at the page just before it changes. */
export class Gliding extends Component<GlidingProps> {
  private settling: ReturnType<typeof setTimeout> | undefined

  override getSnapshotBeforeUpdate({ layout: before }: GlidingProps): null {
    const { layout, board } = this.props
    if (layout === before || isMotionReduced()) return null
    const changed = [...layout.cards.values()].filter((card) => (before.cards.get(card.id) ?? card) !== card)
    if (changed.length === 0) return null

    // Rows slide only now. Otherwise they would wobble as a scrolling list measures them.
    board.current?.toggleAttribute('data-settling', true)
    clearTimeout(this.settling)
    this.settling = setTimeout(() => board.current?.removeAttribute('data-settling'), GLIDE_MS)

    const moved = changed.filter(({ id, column }) => before.cards.get(id)?.column !== column && !dropped.has(id))
    for (const { id } of moved.slice(0, MOST_AT_ONCE)) {
      const tile = tileOf(id)
      if (tile && isInView(tile)) glide(id, tile.getBoundingClientRect(), tile.cloneNode(true) as HTMLElement, GLIDE_MS)
    }
    return null
  }

  /** React takes a snapshot only for a class that has this method. */
  override componentDidUpdate(): void {}

  override render(): ReactNode {
    return this.props.children
  }
}
