import fc from 'fast-check'
import * as v from 'valibot'
import { expect, test } from 'vitest'
import { requireColumn } from '../../../src/core/board/columns.ts'
import { moveCard } from '../../../src/core/board/commands/move.ts'
import { deleteCard, restoreCard } from '../../../src/core/board/commands/update.ts'
import { matchingCards } from '../../../src/core/board/queries.ts'
import { expiredBackups } from '../../../src/core/board/retention.ts'
import { boardSchema } from '../../../src/core/board/schema.ts'
import { MemoryBoard } from '../../helpers/memory-board.ts'

const COLUMNS = ['task', 'done', 'done', 'discarded', 'deleted']
const step = fc.record({ from: fc.nat(600), length: fc.integer({ min: 1, max: 70 }), to: fc.constantFrom(...COLUMNS) })

test('however cards are finished, reopened and deleted, the live file and the archive read as one board', () => {
  const property = fc.property(fc.array(step, { maxLength: 6 }), (steps) => {
    const shop = new MemoryBoard()
    const model = new Map(Array.from({ length: 520 }, (_, index) => [index + 1, index % 20 ? 'done' : 'task']))
    shop.run((draft) => {
      for (const [num, column] of model) draft.insert({ title: `Card ${num}`, column })
    })
    for (const { from, length, to } of steps) {
      shop.run((draft) => {
        for (const num of [...model.keys()].slice(from, from + length)) {
          if (model.get(num) === 'deleted') restoreCard(draft, draft.require(`${num}`))
          const card = draft.edit(`${num}`)
          if (to === 'deleted') deleteCard(draft, card)
          else moveCard(draft, card, requireColumn(draft.board, to))
          model.set(num, to)
        }
      })
    }
    const expected = [...model].filter(([, column]) => column !== 'deleted')
    const listed = [...matchingCards(shop.reader, {}, 'recent', '')]
    expect(listed.map(({ num, column }) => [num, column]).sort((a, b) => a[0] - b[0])).toEqual(expected)
    expect(listed.map(({ updatedAt }) => updatedAt)).toEqual(
      listed
        .map(({ updatedAt }) => updatedAt)
        .sort()
        .reverse(),
    )
    for (const [column, count] of Object.entries(shop.reader.counts())) {
      expect(count).toBe(expected.filter(([, own]) => own === column).length)
    }
    expect(shop.board.cards.filter((card) => card.column !== 'task' || card.deletedAt).length).toBeLessThanOrEqual(60)
    expect(v.parse(boardSchema, shop.board)).toEqual(shop.board)
  })
  fc.assert(property, { seed: 7, numRuns: 12 })
})

test('backups reach back two weeks, however many writes the last minute had', () => {
  const now = Date.parse('2027-01-30T12:30:00Z')
  const burst = Array.from({ length: 200 }, (_, index) => ({ savedAt: now - index * 100 }))
  const hourly = Array.from({ length: 24 * 29 }, (_, index) => ({ savedAt: now - (index + 1) * 3_600_000 }))
  const all = [...burst, ...hourly]
  const expired = expiredBackups(all)
  const kept = all.filter((backup) => !expired.includes(backup))
  expect(kept.slice(0, 10)).toEqual(burst.slice(0, 10))
  expect(kept.length).toBeLessThanOrEqual(36)
  expect(new Date(kept.at(-1).savedAt).toISOString()).toBe('2027-01-17T23:30:00.000Z')
})
