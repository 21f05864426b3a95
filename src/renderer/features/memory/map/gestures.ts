import type { Point } from '../../../../core/sky/layout.ts'
import type { SceneStar } from './scene.ts'
import type { Sky } from './sky.ts'

export interface Hover extends Point {
  id: string
}

interface Listeners {
  onHover: (hover: Hover | null) => void
  onPick: (star: SceneStar | undefined) => void
}

export const ZOOM_STEP = 1.6
const PAN_STEP = 60
/** A press that travels less is a click. */
const SLOP = 4
const LINE_PIXELS = 16

const KEYS: Record<string, (sky: Sky) => void> = {
  ArrowLeft: (sky) => sky.pan({ x: PAN_STEP, y: 0 }),
  ArrowRight: (sky) => sky.pan({ x: -PAN_STEP, y: 0 }),
  ArrowUp: (sky) => sky.pan({ x: 0, y: PAN_STEP }),
  ArrowDown: (sky) => sky.pan({ x: 0, y: -PAN_STEP }),
  '+': (sky) => sky.zoom(ZOOM_STEP),
  '=': (sky) => sky.zoom(ZOOM_STEP),
  '-': (sky) => sky.zoom(1 / ZOOM_STEP),
  '0': (sky) => sky.showAll(),
}

const pointOf = ({ offsetX, offsetY }: MouseEvent): Point => ({ x: offsetX, y: offsetY })
const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y)

/** Drag, wheel, pinch and keys. Returns the function that unbinds them. */
export function bindGestures(canvas: HTMLCanvasElement, sky: Sky, { onHover, onPick }: Listeners): () => void {
  const binding = new AbortController()
  const pressed = new Map<number, Point>()
  let travelled = 0

  function on<Type extends keyof HTMLElementEventMap>(
    type: Type,
    run: (event: HTMLElementEventMap[Type]) => void,
  ): void {
    canvas.addEventListener(type, run, { signal: binding.signal, passive: false })
  }
  function hover(at: Point | null): void {
    const star = at && sky.starAt(at)
    sky.mark('hovered', star?.id ?? null)
    onHover(at && star ? { ...at, id: star.id } : null)
  }

  on('pointerdown', (event) => {
    if (event.button !== 0) return
    if (pressed.size === 0) travelled = 0
    pressed.set(event.pointerId, pointOf(event))
    canvas.setPointerCapture(event.pointerId)
  })
  on('pointermove', (event) => {
    const [from, to] = [pressed.get(event.pointerId), pointOf(event)]
    if (!from) return hover(to)
    pressed.set(event.pointerId, to)
    travelled += distance(from, to)
    if (travelled < SLOP) return
    hover(null)
    const other = [...pressed.values()].find((point) => point !== to)
    if (other) sky.zoom(distance(to, other) / (distance(from, other) || 1), other)
    else sky.pan({ x: to.x - from.x, y: to.y - from.y })
  })
  on('pointerup', (event) => {
    if (pressed.delete(event.pointerId) && travelled < SLOP) {
      hover(null)
      onPick(sky.starAt(pointOf(event)))
    }
  })
  on('pointercancel', (event) => pressed.delete(event.pointerId))
  on('pointerleave', () => hover(null))
  on('wheel', (event) => {
    event.preventDefault()
    hover(null)
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS)
    // A trackpad's pinch comes as a wheel with Control held, in much smaller steps.
    sky.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.008 : 0.002)), pointOf(event))
  })
  on('keydown', (event) => {
    const action = KEYS[event.key]
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return
    event.preventDefault()
    action(sky)
  })
  return () => binding.abort()
}
