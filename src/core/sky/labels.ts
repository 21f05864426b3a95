import type { Point } from './layout.ts'

export interface Size {
  width: number
  height: number
}

export interface Box extends Point, Size {}

/** A star on the screen, and the size of its label. */
export interface LabelWish extends Box {
  radius: number
}

interface Room {
  view: Size
  /** What no label may cover. */
  obstacles: Box[]
  most: number
  /** What stays clear around each label. */
  margin?: number
}

const GAP = 3

export const overlap = (a: Box, b: Box): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height

/** Beside the star, on the side away from the middle first; then below and above. */
function placesFor({ x, y, radius, width, height }: LabelWish, view: Size): Box[] {
  const reach = radius + GAP
  const beside = [x + reach, x - reach - width].map((left) => ({ x: left, y: y - height / 2, width, height }))
  const stacked = [y + reach, y - reach - height].map((top) => ({ x: x - width / 2, y: top, width, height }))
  return [...(x < view.width / 2 ? beside.reverse() : beside), ...stacked]
}

/** Serves the wishes in order. A label that finds no free place is left out: labels never overlap. */
export function placeLabels<Wish extends LabelWish>(
  wishes: Iterable<Wish>,
  { view, obstacles, most, margin = 0 }: Room,
): { wish: Wish; box: Box }[] {
  const taken = [...obstacles]
  const placed: { wish: Wish; box: Box }[] = []
  const isFree = (box: Box): boolean =>
    box.x >= 0 &&
    box.y >= 0 &&
    box.x + box.width <= view.width &&
    box.y + box.height <= view.height &&
    !taken.some((other) => overlap(box, other))
  for (const wish of wishes) {
    if (placed.length >= most) break
    const box = placesFor(wish, view).find(isFree)
    if (!box) continue
    taken.unshift({
      x: box.x - margin,
      y: box.y - margin,
      width: box.width + 2 * margin,
      height: box.height + 2 * margin,
    })
    placed.push({ wish, box })
  }
  return placed
}
