import type { Point, Rectangle, Size } from 'electron'

const MARGIN = 8

const clamp = (value: number, low: number, high: number): number => Math.round(Math.max(low, Math.min(value, high)))

/** The nearest place and size at which a window lies wholly inside `area`. */
export function keepInside(window: Rectangle, area: Rectangle, margin = 0): Rectangle {
  const width = Math.min(window.width, area.width - 2 * margin)
  const height = Math.min(window.height, area.height - 2 * margin)
  return {
    x: clamp(window.x, area.x + margin, area.x + area.width - width - margin),
    y: clamp(window.y, area.y + margin, area.y + area.height - height - margin),
    width,
    height,
  }
}

/** The middle of the tray's icon. Linux reports an icon of no size at 0,0, which says nothing of where it is. */
export function centreOfIcon({ x, y, width, height }: Rectangle): Point | undefined {
  return width > 0 && height > 0 ? { x: Math.round(x + width / 2), y: Math.round(y + height / 2) } : undefined
}

/** Beside the anchor, at whichever edge that is; with none, in the upper middle of the screen. */
export function placeGlance(size: Size, anchor: Point | undefined, area: Rectangle): Rectangle {
  const { x, y } = anchor ?? { x: area.x + area.width / 2, y: area.y + area.height * 0.42 }
  return keepInside({ ...size, x: x - size.width / 2, y: y - size.height / 2 }, area, MARGIN)
}
