import { expect, test } from 'vitest'
import { soak } from '../../helpers/soak.ts'

test('with dispatchers killed at random, each card is finished once or blocked with a reason', async () => {
  const { passed, blocked, kills } = await soak(10, 7)
  expect([passed, blocked]).toEqual([8, 2])
  expect(kills).toBeGreaterThan(0)
}, 300_000)
