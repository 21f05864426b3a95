import { spawn } from 'node:child_process'
import { once } from 'node:events'
import net from 'node:net'
import path from 'node:path'
import { afterEach, describe, expect, test } from 'vitest'
import { Team } from '../../helpers/clones.ts'
import type { Project } from '../../helpers/scratch.ts'
import { seededRandom } from '../../helpers/synthetic-board.ts'

const LONG = { timeout: 900_000 }
let stopDaemon = () => {}
afterEach(() => stopDaemon())

/** `git daemon` behind a loopback socket of the test's own, so that no port has to be guessed. */
async function serve(team: Team) {
  const { root, scratch } = team.server
  const args = [
    'daemon',
    '--inetd',
    '--export-all',
    '--enable=receive-pack',
    '--log-destination=none',
    `--base-path=${path.dirname(root)}`,
  ]
  const server = net.createServer((socket) => {
    const daemon = spawn('git', args, { env: scratch.env })
    socket.on('error', () => daemon.stdin.end()).pipe(daemon.stdin.on('error', () => {}))
    daemon.stdout.pipe(socket)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  stopDaemon = () => server.close()
  return `git://127.0.0.1:${server.address().port}/shop.git`
}

async function finish(clone: Project, args: string[]) {
  const { status, stderr } = await clone.start(args).finished
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
}

describe.each(['a bare repository', 'git daemon'])('through %s', (transport) => {
  async function fourClones(cards: number) {
    const team = new Team()
    const clones = await team.synced(4, (first) => {
      for (let index = 0; index < cards; index++) first.json(['add', `Card ${index}`, '--subtask', 'Step'])
    })
    const url = transport === 'git daemon' ? await serve(team) : team.server.root
    for (const clone of clones) {
      clone.git('remote', 'set-url', 'origin', url)
      await finish(clone, ['sync', '--yes'])
    }
    return { clones, url }
  }

  test('four clones make 100 edits each, with partitions and kills, and converge with nothing lost', LONG, async () => {
    const { clones, url } = await fourClones(5)
    const written: string[] = []
    const work = async (clone: Project, seed: number) => {
      const random = seededRandom(seed * 7919 + 1)
      const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)]
      for (let turn = 0; turn < 100; turn++) {
        const text = `mark-${seed}-${turn}-end`
        const card = pick(clone.board().cards.filter(({ deletedAt }) => !deletedAt)).id
        const edit = pick([
          ['add', 'Linked', '--origin', text, '--link', card],
          ['add', 'Shipped', '--origin', text, '--column', 'done'],
          ['update', card, '--note', text],
          ['update', card, '--add-tag', text],
          ['subtask', 'add', card, text],
          ['comment', card, text],
          ['fly', card, pick(['done', 'task', 'inprogress']), '--force', '--note', text],
          turn % 5 ? ['update', card, '--title', `Title ${turn}`, '--note', text] : ['delete', card],
        ])
        await finish(clone, edit)
        if (edit[0] !== 'delete') written.push(text)
        if (turn % 8 !== 7) continue
        const fate = pick(['whole', 'whole', 'killed', 'killed', 'partitioned'])
        clone.git('remote', 'set-url', 'origin', fate === 'partitioned' ? `${url}.unreachable` : url)
        const { child, finished } = clone.start(['sync'])
        const timer = fate === 'killed' ? setTimeout(() => child.kill('SIGKILL'), 60 + random() * 500) : undefined
        const { status, stderr } = await finished
        clearTimeout(timer)
        if (fate !== 'killed') expect(status, stderr).toBe(fate === 'whole' ? 0 : 1)
      }
      clone.git('remote', 'set-url', 'origin', url)
    }
    await Promise.all(clones.map(work))
    for (const clone of [...clones, ...clones]) await finish(clone, ['sync'])

    const [first, ...others] = clones.map((clone) => clone.json(['list', '--all']))
    for (const other of others) expect(other).toEqual(first)
    expect(new Set(first.map(({ num }) => num)).size).toBe(first.length)
    // A card that was deleted before it was ever pushed is only in its own clone's bin.
    const kept = JSON.stringify([first, clones.map((clone) => clone.json(['list', '--all', '--deleted']))])
    expect(written.filter((text) => !kept.includes(text))).toEqual([])
  })

  test('four clones race to pick 40 cards, and none is given out twice', LONG, async () => {
    const { clones } = await fourClones(40)
    const picked: number[] = []
    const drain = async (clone: Project) => {
      for (;;) {
        // One name on every machine, which must not be taken for one claimant.
        const { status, stdout, stderr } = await clone.start(['pick', '--claim', 'worker', '--json']).finished
        if (status !== 0) return expect(status, stderr).toBe(4)
        picked.push(JSON.parse(stdout).num)
      }
    }
    await Promise.all(clones.map(drain))
    expect(picked.sort((a, b) => a - b)).toEqual(Array.from({ length: 40 }, (_, index) => index + 1))
  })
})
