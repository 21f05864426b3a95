import { expect, test } from 'vitest'
import { toScreen, zoomed } from '../../src/core/sky/camera.ts'
import { overlap, placeLabels } from '../../src/core/sky/labels.ts'
import { chanceOf, layOutSky, STAR_SPACING } from '../../src/core/sky/layout.ts'

const GROUP = 20

function shapeWith(count: number) {
  const stars = Array.from({ length: count }, (_, n) => ({
    id: `m${n}`,
    orbit: Math.floor(chanceOf(`o${n}`) ** 0.5 * 3),
  }))
  const inGroup = (n: number, salt: string) => n - (n % GROUP) + Math.floor(chanceOf(salt + n) * GROUP)
  return { stars, edges: stars.flatMap((_, n) => ['a', 'b'].map((salt): [number, number] => [n, inGroup(n, salt)])) }
}

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y)
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]

test('every star lies in its own orbit, clear of the others', () => {
  const shape = shapeWith(600)
  const { points, bands } = layOutSky(shape)
  for (const [n, point] of points.entries()) {
    const { inner, outer } = bands[shape.stars[n].orbit]
    expect(Math.hypot(point.x, point.y)).toBeGreaterThanOrEqual(inner)
    expect(Math.hypot(point.x, point.y)).toBeLessThan(outer)
    expect(Math.min(...points.slice(0, n).map((other) => distance(point, other)))).toBeGreaterThan(STAR_SPACING * 0.6)
  }
})

test('the layout is the same on every run, and one more memory hardly moves the rest', () => {
  const shape = shapeWith(600)
  const { points } = layOutSky(shape)
  expect(layOutSky(shapeWith(600)).points).toEqual(points)
  const grown = layOutSky({ stars: [...shape.stars, { id: 'new', orbit: 2 }], edges: [...shape.edges, [600, 7]] })
  expect(median(points.map((point, n) => distance(point, grown.points[n])))).toBeLessThan(STAR_SPACING / 2)
})

test('labels cover neither each other nor an obstacle, and the first wish is served', () => {
  const wishes = Array.from({ length: 300 }, (_, n) => ({
    ...{ x: 200 + chanceOf(`x${n}`) * 400, y: 200 + chanceOf(`y${n}`) * 200 },
    ...{ radius: 3, width: 120, height: 17 },
  }))
  const obstacle = { x: 0, y: 0, width: 250, height: 250 }
  const placed = placeLabels(wishes, { view: { width: 800, height: 600 }, obstacles: [obstacle], most: 100 })
  const boxes = [obstacle, ...placed.map(({ box }) => box)]
  expect(placed[0].wish).toBe(wishes[0])
  expect(placed.length).toBeGreaterThan(20)
  expect(boxes.filter((box, n) => boxes.slice(0, n).some((other) => overlap(box, other)))).toEqual([])
})

test('zooming keeps what is under the pointer in place', () => {
  const [view, camera, star] = [
    { width: 800, height: 600 },
    { x: 10, y: 20, zoom: 1 },
    { x: 90, y: -40 },
  ]
  const pointer = toScreen(star, camera, view)
  expect(distance(toScreen(star, zoomed(camera, 2, pointer, view, 500), view), pointer)).toBeCloseTo(0)
})
