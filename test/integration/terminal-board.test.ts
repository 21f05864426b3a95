import fs from 'node:fs'
import stringWidth from 'string-width'
import { afterEach, expect, test, vi } from 'vitest'
import { type Project, Scratch } from '../helpers/scratch.ts'
import { fillBoard } from '../helpers/synthetic-board.ts'

const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000, interval: 25 })
const watchers: ReturnType<Project['start']>[] = []

function watch(project: Project, args: string[], session?: string) {
  const started = project.start([...args, '--watch'], { session })
  watchers.push(started)
  return { ...started, lines: () => started.output.stdout.split('\n').slice(0, -1) }
}

afterEach(async () => {
  for (const { child, finished } of watchers.splice(0)) {
    child.kill()
    await finished
  }
})

function mixedShop() {
  const shop = new Scratch().project()
  shop.json(['add', '修复登录超时的问题，并且在会话过期之后自动刷新令牌 👩‍👩‍👧', '--column', 'backlog'])
  shop.json(['add', 'Evil \x1b[2J\x1b]0;owned\x07 \u202etitle', '--column', 'backlog'])
  shop.json(['add', 'Refunds', '--start', '--subtask', 'a', '--subtask', 'b'], { session: 'one' })
  for (const title of ['A long English title that has to be wrapped and then cut short somewhere', 'Second', 'Third']) {
    shop.json(['add', title, '--column', 'review'])
  }
  return shop
}

test('the board fits every width, and hostile titles stay text', () => {
  const shop = mixedShop()
  for (const width of [12, 20, 45, 80, 200]) {
    const { stdout } = shop.pb(['board'], { env: { COLUMNS: String(width) } })
    expect(Math.max(...stdout.split('\n').map((line) => stringWidth(line)))).toBeLessThanOrEqual(width)
    for (const control of '\x1b\x07\u202e') expect(stdout).not.toContain(control)
    for (let num = 1; num <= 6; num++) expect(stdout).toContain(`#${num} `)
  }
})

test('columns stay aligned beside Chinese text, and a live card shows its progress', () => {
  const { stdout } = mixedShop().pb(['board'], { env: { COLUMNS: '120' } })
  const startOf = (text: string) => {
    const line = stdout.split('\n').find((candidate) => candidate.includes(text)) as string
    return stringWidth(line.slice(0, line.indexOf(text)))
  }
  expect(['#4', '#5', '#6'].map(startOf)).toEqual(Array(3).fill(startOf('Review 3')))
  expect(stdout).toContain('● agent · 0/2')
})

test('list --json --watch streams the full list, archive included, on each change', async () => {
  const shop = new Scratch().project()
  await fillBoard(shop, 120)
  const { lines } = watch(shop, ['list', '--json'], 'supervisor')
  const sizes = () => lines().map((line) => JSON.parse(line).length)
  await eventually(() => expect(sizes()).toEqual([120]))
  shop.json(['add', 'New'])
  await eventually(() => expect(sizes()).toEqual([120, 121]))
  shop.json(['delete', '121'])
  await eventually(() => expect(sizes()).toEqual([120, 121, 120]))
})

test('a damaged board is reported and never streamed as empty, and watching goes on', async () => {
  const shop = new Scratch().project()
  shop.json(['add', 'First'])
  const { lines, output } = watch(shop, ['list', '--json'])
  await eventually(() => expect(lines()).toHaveLength(1))
  const stored = fs.readFileSync(shop.boardFile)
  fs.truncateSync(shop.boardFile, 20)
  await eventually(() => expect(output.stderr).toContain('truncated'))
  fs.writeFileSync(shop.boardFile, stored)
  shop.json(['add', 'Second'])
  await eventually(() => expect(lines().map((line) => JSON.parse(line).length)).toEqual([1, 2]))
})

test('board --watch into a pipe prints each new drawing, without escapes', async () => {
  const shop = new Scratch().project()
  const { output } = watch(shop, ['board'])
  await eventually(() => expect(output.stdout).toContain('0 cards'))
  shop.json(['add', 'Arrived'])
  await eventually(() => expect(output.stdout).toContain('#1 Arrived'))
  expect(output.stdout).not.toContain('\x1b')
})
