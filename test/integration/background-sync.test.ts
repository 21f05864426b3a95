import { afterEach, expect, test } from 'vitest'
import { LiveHub } from '../../src/services/live/hub.ts'
import { Team } from '../helpers/clones.ts'

let hub: LiveHub
afterEach(() => hub.close())

const eventually = <Value>(read: () => Value) => expect.poll(read, { timeout: 60_000, interval: 200 })

async function hostedClone(team: Team) {
  const clone = team.clone()
  clone.json(['init'])
  process.env.PULSEBOARD_HOME = clone.scratch.userFolder
  hub = await LiveHub.open()
  const ask = async (operation: string, input = {}) =>
    (await hub.handle({ operation, input, project: clone.root })).result
  return { clone, ask }
}

test('local history in the background never turns to a remote by itself', async () => {
  const team = new Team()
  const { clone, ask } = await hostedClone(team)
  expect(await ask('sync.activity')).toBeNull()
  await ask('sync.setBackground', { background: true })
  await ask('card.add', { title: 'Stays here' })
  await eventually(() => clone.git('log', '--all', '--patch')).toContain('Stays here')
  await eventually(() => ask('sync.activity')).toMatchObject({ state: 'synced' })
  expect(team.everythingPushed()).not.toContain('Stays here')
})

test('a remote whose address changes needs consent again, and turning off is final', async () => {
  const [team, strangers] = [new Team(), new Team()]
  const { clone, ask } = await hostedClone(team)
  await ask('sync.run', { yes: true })
  clone.git('remote', 'set-url', 'origin', strangers.server.root)
  await ask('card.add', { title: 'Only for the team' })
  await ask('sync.setBackground', { background: true })
  await eventually(() => ask('sync.activity')).toMatchObject({ state: 'needs-consent' })
  expect(strangers.everythingPushed()).not.toContain('Only for the team')

  clone.git('remote', 'set-url', 'origin', team.server.root)
  const underWay = ask('sync.now')
  await eventually(async () => (await ask('sync.activity')).state).not.toBe('needs-consent')
  await Promise.all([ask('sync.turnOff'), underWay])
  expect(await ask('sync.status')).toMatchObject({ remote: null, background: false })
  expect(await ask('sync.activity')).toBeNull()
})
