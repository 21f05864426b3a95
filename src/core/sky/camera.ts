import type { Size } from './labels.ts'
import type { Point } from './layout.ts'

/** The point of the sky in the middle of the view, and the pixels to one of its units. */
export interface Camera extends Point {
  zoom: number
}

const MARGIN = 28
const CLOSEST = 5

export function toScreen({ x, y }: Point, camera: Camera, view: Size): Point {
  return { x: (x - camera.x) * camera.zoom + view.width / 2, y: (y - camera.y) * camera.zoom + view.height / 2 }
}

export function wholeSky(rim: number, view: Size): Camera {
  return { x: 0, y: 0, zoom: Math.max(MARGIN, Math.min(view.width, view.height) / 2 - MARGIN) / rim }
}

/** The middle of the view never leaves the sky, so it cannot be lost. */
function withinSky({ x, y, zoom }: Camera, rim: number): Camera {
  const scale = Math.min(1, rim / Math.hypot(x, y))
  return { x: x * scale, y: y * scale, zoom }
}

export function panned(camera: Camera, by: Point, rim: number): Camera {
  return withinSky({ x: camera.x - by.x / camera.zoom, y: camera.y - by.y / camera.zoom, zoom: camera.zoom }, rim)
}

/** What is under the screen point `around` stays there. */
export function zoomed(camera: Camera, factor: number, around: Point, view: Size, rim: number): Camera {
  const zoom = Math.min(CLOSEST, Math.max(0.6 * wholeSky(rim, view).zoom, camera.zoom * factor))
  const shift = 1 / camera.zoom - 1 / zoom
  const x = camera.x + (around.x - view.width / 2) * shift
  return withinSky({ x, y: camera.y + (around.y - view.height / 2) * shift, zoom }, rim)
}

export const pointBetween = (from: Point, to: Point, share: number): Point => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
})

/** The view's width changes evenly along with its place, so the destination never swings out of sight. */
export function cameraBetween(from: Camera, to: Camera, share: number): Camera {
  return { ...pointBetween(from, to, share), zoom: 1 / ((1 - share) / from.zoom + share / to.zoom) }
}
