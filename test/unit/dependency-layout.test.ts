import fc from 'fast-check'
import { expect, test } from 'vitest'
import { chainThrough, chartsOf } from '../../src/core/board/dependency-layout.ts'

/** Card N waits for the earlier cards that `links[N]` names. */
function planned(links: number[][]) {
  const cards = []
  for (const [num, before] of links.entries()) {
    const after = [...new Set(before)].filter((other) => other < num)
    const depth = Math.max(-1, ...after.map((other) => cards[other].depth)) + 1
    cards.push({ id: String(num), num, after: after.map(String), depth })
  }
  return cards.sort((a, b) => a.depth - b.depth)
}

test('every card gets a place of its own, in the chart of its prerequisites', () => {
  const graphs = fc.array(fc.array(fc.nat(60), { maxLength: 3 }), { maxLength: 60, size: 'max' })
  fc.assert(
    fc.property(graphs, (links) => {
      const charts = chartsOf(planned(links))
      expect(charts.flatMap(({ cards }) => cards)).toHaveLength(links.length)
      for (const { cards, rows, layers } of charts) {
        expect(new Set(cards.map(({ depth, row }) => `${depth} ${row}`)).size).toBe(cards.length)
        expect(cards.every(({ depth, row }) => depth < layers && row < rows)).toBe(true)
        expect(cards.map(({ id }) => id)).toEqual(expect.arrayContaining(cards.flatMap(({ after }) => after)))
      }
    }),
    { seed: 1, numRuns: 50 },
  )
})

test('a chain of thousands is one level row', () => {
  const links = Array.from({ length: 5_000 }, (_, num) => (num > 0 ? [num - 1] : []))
  expect(chartsOf(planned(links))).toMatchObject([{ rows: 1, layers: 5_000 }])
})

test('the chain through a card leaves out its siblings', () => {
  expect([...chainThrough(planned([[], [0], [0], [1, 2]]), ['1'])].sort()).toEqual(['0', '1', '3'])
})
