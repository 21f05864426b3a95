import { expect, test } from 'vitest'
import { nextSyncAt } from '../../src/core/sync/schedule.ts'

const secondsUntil = (record: object) =>
  nextSyncAt({ endedAt: 0, failures: 0, changedAt: null, leaseMinutes: Number.POSITIVE_INFINITY, ...record }) / 1000

test('a change leaves soon, and a quiet board syncs each minute', () => {
  expect([secondsUntil({ changedAt: 10_000 }), secondsUntil({})]).toEqual([12, 60])
})

test('failures back off to five minutes, whatever changes meanwhile', () => {
  expect([1, 2, 3, 7, 5_000].map((failures) => secondsUntil({ failures, changedAt: 0 }))).toEqual([5, 10, 20, 300, 300])
})

test('a short lease is renewed in time, also after failures', () => {
  expect([0, 9].map((failures) => secondsUntil({ failures, leaseMinutes: 2 }))).toEqual([15, 15])
})
