import { expect, test } from 'vitest'
import { locationAt } from '../../../src/services/projects/location.ts'
import { transact } from '../../../src/services/storage/transaction.ts'
import { stalledWriter } from '../../helpers/faults.ts'
import { Scratch } from '../../helpers/scratch.ts'

const times = <Result>(count: number, make: (index: number) => Result) =>
  Array.from({ length: count }, (_, n) => make(n))

test('16 writers adding 25 cards each give 400 cards with 400 numbers', { timeout: 600_000 }, async () => {
  const shop = new Scratch().project()
  const told = new Map<number, string>()
  const writer = async (index: number) => {
    for (const title of times(25, (turn) => `Card ${index}.${turn}`)) {
      // Half are finished at once, so that archiving takes part in the race.
      const { status, stdout } = await shop.start(['add', title, '--json', '--column', index % 2 ? 'done' : 'task'])
        .finished
      expect(status).toBe(0)
      told.set(JSON.parse(stdout).num, title)
    }
  }
  await Promise.all(times(16, writer))
  const cards = shop.json(['list', '--all'])
  expect([told.size, cards.length, new Set(cards.map(({ id }) => id)).size]).toEqual([400, 400, 400])
  expect(new Map(cards.map(({ num, title }) => [num, title]))).toEqual(told)
  expect(shop.board().history).toEqual([])
})

test('of eight sessions that start one card together, one wins', async () => {
  const shop = new Scratch().project()
  shop.json(['add', 'Prize'])
  const results = await Promise.all(
    times(8, (n) => shop.start(['fly', '1', 'inprogress'], { session: `s${n}` }).finished),
  )
  expect(results.map(({ status }) => status).sort()).toEqual([0, 3, 3, 3, 3, 3, 3, 3])
})

test("a killed holder's lock passes to its waiters one at a time", async () => {
  const shop = new Scratch().project()
  shop.json(['add', 'Shared'])
  const holder = await stalledWriter(shop, ['add', 'Never acknowledged'])
  const waiters = times(8, (n) => shop.start(['update', '1', '--note', `note ${n}`]).finished)
  holder.child.kill('SIGKILL')
  expect((await Promise.all(waiters)).map(({ status }) => status)).toEqual(times(8, () => 0))
  expect(shop.json(['show', '1']).notes.split('\n\n').sort()).toEqual(times(8, (n) => `note ${n}`))
})

test('a slow holder keeps its lock: a rival times out and writes nothing, and readers are not held up', async () => {
  const shop = new Scratch().project()
  const holder = await stalledWriter(shop, ['add', 'Slow'])
  const rival = transact(
    locationAt(shop.root),
    { by: 'person' },
    (draft) => draft.insert({ title: 'Rival', column: 'task' }),
    { waitMs: 200 },
  )
  await expect(rival).rejects.toMatchObject({ code: 'busy' })
  expect(shop.json(['list'])).toEqual([])
  holder.resume()
  expect((await holder.finished).status).toBe(0)
  expect(shop.json(['list']).map(({ title }) => title)).toEqual(['Slow'])
})
