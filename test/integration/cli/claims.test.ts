import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { beforeEach, expect, test } from 'vitest'
import { locationAt } from '../../../src/services/projects/location.ts'
import { transact } from '../../../src/services/storage/transaction.ts'
import { type Project, Scratch } from '../../helpers/scratch.ts'

let shop: Project
beforeEach(() => {
  shop = new Scratch().project()
})
const addTasks = (count: number) =>
  transact(locationAt(shop.root), { by: 'person' }, (draft) => {
    for (let index = 0; index < count; index++) draft.insert({ title: `Task ${index}`, column: 'task' })
  })
const race = <Result>(racers: number, run: (name: string) => Promise<Result>) =>
  Promise.all(Array.from({ length: racers }, (_, index) => run(`racer-${index}`)))
const pick = (name: string) => shop.start(['pick', '--claim', name, '--json']).finished

test('16 racers drain 200 cards, and no card is given out twice', { timeout: 600_000 }, async () => {
  await addTasks(200)
  const holders = new Map<number, string[]>()
  await race(16, async (name) => {
    for (;;) {
      const { status, stdout } = await pick(name)
      if (status !== 0) return expect(status).toBe(4)
      const { num } = JSON.parse(stdout)
      holders.set(num, [...(holders.get(num) ?? []), name])
    }
  })
  expect(new Map(shop.json(['list', '--all']).map(({ num, claim }) => [num, [claim.name]]))).toEqual(holders)
  expect(holders.size).toBe(200)
})

test('8 racers for 3 cards get 3 different ones, round after round', { timeout: 600_000 }, async () => {
  for (let round = 0; round < 5; round++) {
    await addTasks(3)
    const won = (await race(8, pick)).flatMap(({ status, stdout }) => (status === 0 ? JSON.parse(stdout).num : []))
    expect(won.sort((a, b) => a - b)).toEqual([1, 2, 3].map((num) => num + round * 3))
  }
})

test('an expired lease passes the card on, and the former holder can only comment', async () => {
  shop.json(['add', 'One', '--subtask', 'a'])
  shop.json(['pick', '--claim', 'slow', '--lease', '0.05s'])
  await expect.poll(() => shop.pb(['pick', '--claim', 'next']).status).toBe(0)
  for (const late of [
    ['fly', '1', 'done', '--force'],
    ['subtask', 'done', '1', '1'],
    ['update', '1', '--notes', 'x'],
    ['release', '1'],
    ['heartbeat', '1'],
  ]) {
    expect(shop.pb([...late, '--claim', 'slow']).status).toBe(3)
  }
  shop.json(['comment', '1', 'I got as far as a', '--claim', 'slow'])
  shop.json(['fly', '1', 'done', '--tick', '1', '--writeup', 'Mine'], { session: 'next' })
  expect(shop.pb(['update', '1', '--writeup', 'Late'], { session: 'slow' }).status).toBe(3)
  expect(shop.json(['show', '1'])).toMatchObject({ writeup: 'Mine', notes: '', comments: [{ session: 'slow' }] })
})

test('a live process keeps its card past the lease, and a killed one loses it at once', async () => {
  shop.json(['add', 'One', '--urgent'])
  const worker = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { env: shop.scratch.env })
  try {
    shop.json(['pick', '--claim', 'silent', '--lease', '0.001s', '--pid', String(worker.pid)])
    expect(shop.pb(['pick', '--claim', 'rival']).status).toBe(4)
  } finally {
    worker.kill('SIGKILL')
  }
  await once(worker, 'exit')
  expect(shop.json(['ready'])).toMatchObject([{ num: 1 }])
  expect(shop.json(['pick', '--claim', 'rival']).claim).toMatchObject({ name: 'rival', from: 'super-urgent' })
})

test('a heartbeat does not write the board, and a hand-off carries its note to the next claimant', () => {
  shop.json(['add', 'One'])
  shop.json(['pick', '--claim', 'day'])
  const { rev } = shop.board()
  expect([shop.json(['heartbeat', '--claim', 'day']).length, shop.board().rev]).toEqual([1, rev])
  expect(shop.pb(['release', '1', '--claim', 'other']).status).toBe(3)
  const released = shop.json(['release', '1', '--claim', 'day', '--to', 'night', '--note', 'The UI is left'])
  expect(released).toMatchObject({ column: 'task', claim: null, assignee: 'night' })
  expect(shop.pb(['pick', '--claim', 'night', '--assignee', 'night']).stdout).toContain('The UI is left')
})
