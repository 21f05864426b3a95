import { clearSelection } from './state/view-state.ts'
import { stepZoom, useZoom } from './state/zoom.ts'

const WHEEL_PER_STEP = 60

/** Dragging bare ground scrolls the board and the column under the pointer. A plain click there clears the selection. */
function pan(board: HTMLElement, press: PointerEvent): void {
  const target = press.target as HTMLElement
  const onScrollbar = press.offsetX >= target.clientWidth || press.offsetY >= target.clientHeight
  if (press.button !== 0 || press.pointerType !== 'mouse' || onScrollbar) return
  if (target.closest('[data-card], [data-composer], button, input, header')) return
  const list = target.closest('[data-scroller]')
  const start = { left: board.scrollLeft, top: list?.scrollTop ?? 0 }
  const listening = new AbortController()
  const { signal } = listening

  function onMove(move: PointerEvent): void {
    board.toggleAttribute('data-panning', true)
    board.scrollLeft = start.left + press.clientX - move.clientX
    list?.scrollTo({ top: start.top + (press.clientY - move.clientY) / useZoom.getState().zoom })
  }

  function onRelease(): void {
    if (!board.hasAttribute('data-panning')) clearSelection()
    board.removeAttribute('data-panning')
    listening.abort()
  }

  addEventListener('pointermove', onMove, { signal })
  for (const ending of ['pointerup', 'pointercancel']) addEventListener(ending, onRelease, { signal })
}

/** Returns the function that unbinds both. */
export function bindPanAndZoom(board: HTMLElement): () => void {
  const listening = new AbortController()
  const { signal } = listening
  let turned = 0

  function onWheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return
    event.preventDefault()
    turned += event.deltaY
    if (Math.abs(turned) < WHEEL_PER_STEP) return
    stepZoom(-Math.sign(turned))
    turned = 0
  }

  // A listener that can cancel the wheel makes all scrolling wait for script, so it is there only while the key is down.
  function onKey({ ctrlKey, metaKey }: KeyboardEvent): void {
    if (ctrlKey || metaKey) board.addEventListener('wheel', onWheel, { passive: false, signal })
    else board.removeEventListener('wheel', onWheel)
  }

  board.addEventListener('pointerdown', (press) => pan(board, press), { signal })
  addEventListener('keydown', onKey, { signal })
  addEventListener('keyup', onKey, { signal })
  return () => listening.abort()
}
