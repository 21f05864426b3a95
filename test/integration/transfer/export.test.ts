import fs from 'node:fs'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { parse } from 'yaml'
import { type Project, Scratch } from '../../helpers/scratch.ts'
import { fillBoard } from '../../helpers/synthetic-board.ts'
import { emptyProject, storedCards } from './importing.ts'

afterAll(Scratch.removeAll)

const HOSTILE = '=1+1 <script>alert(1)</script> ![x](https://example.com/x.png) [y](javascript:z) \u001b[31m "a";=2'
let project: Project
const exported = (...args: string[]) => project.pb(['export', ...args]).stdout

beforeAll(async () => {
  project = emptyProject()
  await fillBoard(project, 100)
  project.json(['add', HOSTILE, '--origin', 'my own prompt', '--notes', `${HOSTILE}\n\`\`\`\n+3`, '--subtask', HOSTILE])
  project.json(['add', 'Salary review', '--private'])
  project.json(['add', 'Rotate password=hunter2hunter2'])
})

test('--recent and --since-days narrow the shipped cards, archive included', () => {
  expect(exported()).toContain('## Recently shipped (20)')
  expect(exported('--recent', '70')).toContain('## Recently shipped (70)')
  expect(exported('--recent', '0')).toContain('## Recently shipped (90)')
  const since = new Date(Date.now() - 30 * 86_400_000).toISOString()
  const count = storedCards(project).filter(({ doneAt }) => doneAt >= since).length
  expect(exported('--since-days', '30')).toContain(`## Shipped in the last 30 days (${count})`)
  expect(project.pb(['wiki']).stdout).toContain('## Recently shipped (10)')
})

test('the snapshot has no script, fetches nothing, and shows hostile text as text', () => {
  const page = exported('--format', 'html', '--full')
  expect(page).toContain('&lt;script&gt;alert(1)')
  expect(page).not.toMatch(/<script|<img|<link|<a |\ssrc=|\shref=|url\(|@import/)
  expect(page).not.toContain('\u001b')
})

test('Markdown keeps hostile text inert, in the report and in card files', () => {
  expect(exported('--full')).not.toMatch(/<script|!\[|[^\\]\]\(/)
  project.json(['export', '--to', 'inert/'])
  const name = fs.readdirSync(project.path('inert')).find((file) => file.startsWith('0101-'))
  const [, head, body] = fs.readFileSync(project.path('inert', name), 'utf8').split(/^---$/m)
  expect(parse(head).title).toBe(HOSTILE)
  expect(head + body.replace(/^````text\n.*?\n````$/ms, '')).not.toMatch(/<script|[^\\]\]\(/)
})

test('no CSV cell can become a formula, whichever separator a spreadsheet expects', () => {
  const table = exported('--format', 'csv')
  expect(table).toContain(`"'=1+1 <script>`)
  expect(table).not.toMatch(/(?:^|[,;\t])"*[=+@]/m)
  expect(table.split('\r\n')).toHaveLength(1 + 102 + 1)
})

test('what is made for sharing leaves out private cards, prompts and secrets, unless asked', () => {
  for (const format of ['html', 'md', 'csv']) {
    const { stdout, stderr } = project.pb(['export', '--format', format])
    expect(stdout).not.toContain('Salary')
    expect(stderr).toContain('1 private card')
    if (format !== 'csv') expect(stdout).not.toMatch(/my own prompt|hunter2/)
    expect(exported('--format', format, '--private', '--full')).toMatch(/my own prompt.*Salary/s)
  }
})

test.each(['a.html', 'a.md', 'a.csv', 'a.json'])('%s replaces an earlier export, and no other file', (name) => {
  project.write(name, 'My own work')
  expect(project.pb(['export', '--to', name]).status).toBe(3)
  expect(fs.readFileSync(project.path(name), 'utf8')).toBe('My own work')
  expect(project.json(['export', '--to', name, '--force']).format).toBe(name.slice(2))
  expect(project.pb(['export', '--to', name]).status).toBe(0)
})

test("the board's own file is never written, even with --force", () => {
  expect(project.pb(['export', '--to', project.boardFile, '--force']).status).toBe(3)
})

test("a folder of cards follows the board, and keeps the user's files and edits", () => {
  const own = emptyProject()
  for (const title of ['One', 'Two', '../Three']) own.json(['add', title])
  own.write('out/0009-mine.md', 'Mine')
  own.json(['export', '--to', 'out/'])
  own.json(['update', '1', '--title', 'First'])
  own.json(['update', '2', '--private'])
  own.json(['export', '--format', 'cards', '--to', 'out'])
  expect(fs.readdirSync(own.path('out')).sort()).toEqual(['0001-first.md', '0003-three.md', '0009-mine.md'])
  own.write('out/0003-three.md', fs.readFileSync(own.path('out/0003-three.md'), 'utf8').replace('Task', 'Edited'))
  expect(own.pb(['export', '--to', 'out/'])).toMatchObject({ status: 3, stderr: expect.stringContaining('was edited') })
})

test('JSON, or the board folder itself, imports into a new board as it was', () => {
  project.json(['export', '--to', 'backup.json'])
  for (const source of ['backup.json', '.pulseboard', '.']) {
    const copy = emptyProject()
    expect(copy.json(['import', project.path(source)])).toMatchObject({ format: 'pulseboard', imported: 103 })
    expect(storedCards(copy)).toEqual(storedCards(project))
  }
})

test('a damaged card in a JSON export is skipped, and a newer export is refused', () => {
  const data = JSON.parse(exported('--format', 'json'))
  data.cards[0].title = 7
  const copy = emptyProject()
  copy.write('damaged.json', JSON.stringify(data, null, 2))
  copy.write('newer.json', JSON.stringify({ ...data, pulseboardExport: 2 }))
  expect(copy.json(['import', 'damaged.json'])).toMatchObject({ imported: 102, skipped: [{ path: 'damaged.json[0]' }] })
  expect(copy.pb(['import', 'newer.json']).stderr).toContain('newer release')
})
