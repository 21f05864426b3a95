import fs from 'node:fs'
import { afterAll, describe, expect, test } from 'vitest'
import * as boards from '../../helpers/foreign-boards.ts'
import { Scratch } from '../../helpers/scratch.ts'
import { emptyProject, imported, storedCards } from './importing.ts'

afterAll(Scratch.removeAll)

const ticks = (items) => items.map(({ done, text }) => `${done ? 'x' : '-'} ${text}`)

test('Backlog.md keeps sections, old references and the meaning of its folders', () => {
  const { project, report, cards, card, links } = imported(boards.BACKLOG)
  expect(report).toMatchObject({ imported: 6, renumbered: [{ id: 'GAR-3', from: 3 }] })
  expect(report.skipped.map(({ path }) => path)).toEqual(['backlog/tasks/readme.md', 'backlog/tasks/scraps/idea.md'])
  expect(report.unresolved).toMatchObject([{ id: 'GAR-12', target: 'task-77' }])
  const water = card('GAR-12')
  expect(water).toMatchObject({
    num: 12,
    code: 'GAR-12',
    title: 'Water the beds before dawn',
    column: 'inprogress',
    assignee: '@ivy, @oak',
    milestone: 'Spring planting',
    tags: ['pumps'],
    createdAt: '2026-03-01T09:30:00.000Z',
    checks: [],
    writeups: [],
    comments: [
      { author: '@ivy', text: 'The valve sticks.\n\n---\n\nTwice now.', at: '2026-03-02T07:00:00.000Z' },
      { author: '@oak', text: 'Oiled it.' },
    ],
  })
  expect(water.origin).toMatch(/^Leaves scorch.*## Evidence.*not a criterion\n```$/s)
  expect(water.notes).toBe('- onStatusChange: touch ran.txt\n- Depends on (not linked): task-77')
  expect(fs.existsSync(project.path('ran.txt'))).toBe(false)
  expect(ticks(water.criteria)).toEqual(['x The timer fires', '- No puddles'])
  expect(ticks(water.subtasks)).toEqual(['- Hose is coiled'])
  expect(links('GAR-12')).toEqual(['depends-on Dig the beds'])
  expect(links('GAR-12.10')).toEqual(['parent Water the beds before dawn', 'depends-on Buy a hose'])
  expect(card('GAR-12.1')).toMatchObject({ column: 'field-test', createdAt: '2026-03-02T00:00:00.000Z' })
  expect(card('GAR-3')).toMatchObject({ doneAt: '2026-02-04T16:00:00.000Z', writeups: [{ text: 'Four beds dug.' }] })
  expect(cards.slice(-2).map(({ column }) => column)).toEqual(['ideas', 'discarded'])
})

test('beads keeps work items and their edges, and reports every other line', () => {
  const { report, card, links } = imported({ ...boards.BEADS, '.beads/dolt/config': '' })
  expect(report.warnings).toMatchObject([{ cause: 'stale' }])
  expect(report.imported).toBe(3)
  expect(report.skipped.map(({ path, cause }) => `${path} ${cause}`)).toEqual(
    ['4 deleted', '5 deleted', '6 temporary', '7 not-a-card', '8 not-a-card', '9 unreadable'].map(
      (end) => `issues.jsonl:${end}`,
    ),
  )
  expect(card('gd-a1')).toMatchObject({
    column: 'task',
    priority: 'critical',
    assignee: null,
    notes: '- owner: ivy@example.com',
    createdAt: '2026-04-01T08:00:00.123Z',
  })
  expect(card('gd-a1.1')).toMatchObject({ writeups: [{ text: 'Thermostat fitted' }], comments: [{ author: 'oak' }] })
  expect(card('gd-a1.1').criteria).toHaveLength(2)
  expect(card('gd-b2').tags).toEqual(['bug'])
  expect(links('gd-a1.1')).toEqual(['parent 温室加热', 'related Issue gd-b2'])
  expect(links('gd-b2')).toEqual(['related Issue gd-a1.1', 'depends-on 温室加热'])
})

test('WorkBoard keeps numbers, the archive and ship cycles', () => {
  const { report, cards } = imported(boards.WORKBOARD)
  expect(cards.map(({ num, column }) => `${num} ${column}`)).toEqual([
    '2 done',
    '5 inprogress',
    '7 with-the-nursery',
    '8 super-urgent',
    '9 done',
  ])
  expect(report.renumbered).toEqual([{ id: 'c-seed', from: 5, to: 9 }])
  expect(report.skipped.map(({ cause }) => cause)).toEqual(['not-a-card', 'unreadable'])
  expect(report.warnings).toMatchObject([{ path: 'board.json#7' }])
  expect(cards[2].notes).toBe('- createdAt: yesterday')
  expect(cards[1]).toMatchObject({
    cycle: 2,
    cycleKind: 'bug',
    doneAt: null,
    writeups: [{ cycle: 1, kind: 'initial', at: '2026-05-02T09:00:00.000Z' }],
    subtasks: [{ children: [{ text: 'Label' }] }, { kind: 'fix', text: 'Fix: mould' }],
    history: [{ type: 'created' }, { type: 'moved', to: 'done' }, { type: 'reopened', cycle: 'bug', by: 'import' }],
  })
  expect(cards[0].links).toEqual([{ type: 'related', id: cards[1].id, num: 5 }])
})

test('kanban-md finishes cards in its last status, and brings no claim', () => {
  const { project, cards, links } = imported(boards.KANBAN_MD)
  expect(cards.map(({ column }) => column)).toEqual(['harvested', 'task', 'blocked', 'discarded', 'harvested'])
  expect(cards[0]).toMatchObject({ claim: null, doneAt: '2026-06-02T00:00:00.000Z' })
  expect(cards[1]).toMatchObject({ serviceClass: 'expedite', due: '2026-07-01', notes: '- estimate: 2h' })
  expect(ticks(cards[1].subtasks[0].children)).toEqual(['- Burn'])
  expect(cards[2].notes).toContain('rain')
  expect(cards[4].doneAt).toBe('2026-06-03T00:00:00.000Z')
  expect(links('2')).toEqual(['parent Job 1', 'depends-on Job 1'])
  expect(project.board().columns.find(({ id }) => id === 'inprogress').wipLimit).toBe(2)
})

test('mdboard keeps titles that are not YAML, comments, and both cards of one id', () => {
  const { cards, links } = imported(boards.MDBOARD)
  expect(cards.map(({ title }) => title)).toEqual(['Gate: oil hinge #2', '[old] wall [north]', 'Sweep the path'])
  expect(cards[0]).toMatchObject({
    origin: 'It squeaks.',
    notes: '',
    tags: ['fence', 'metal'],
    criteria: [{ text: 'Silent', done: true }],
    comments: [{ author: 'Ivy', text: 'Use linseed.', at: '2026-07-01T18:15:00.000Z' }],
  })
  expect(cards[1].notes).toBe('- related: document:4')
  expect(links('2')).toEqual(['related Gate: oil hinge #2'])
})

test('Kanbanito mends piled-up escapes, and turns notes into comments', () => {
  const { cards } = imported(boards.KANBANITO)
  expect(cards).toMatchObject([
    {
      num: 4,
      title: 'Plant "Boskoop" apples',
      notes: 'Two trees.',
      comments: [{ text: 'Holes dug.', at: '2026-08-04T14:30:00.000Z' }, { text: '(3:00 PM) Staked.' }],
    },
    { num: 5, title: 'kb-0005' },
  ])
})

test('Obsidian Kanban reads lanes, inline fields and its localised markers', () => {
  const { project, cards } = imported(boards.OBSIDIAN)
  expect(cards).toMatchObject([
    {
      title: 'Pull bindweed',
      column: 'weeding',
      tags: ['urgent'],
      due: '2026-09-04',
      source: { id: 'ab12' },
      subtasks: [{ text: 'North bed', done: true, doneAt: '2026-09-01T00:00:00.000Z' }],
    },
    { title: 'Mulch the roses', notes: 'Use bark\n\n- link: [roses](https://example.com/roses)', column: 'weeding' },
    { title: '摘番茄', column: '收成', doneAt: expect.any(String) },
    { title: 'Order bulbs', column: 'done', doneAt: '2026-08-20T00:00:00.000Z' },
    { title: 'Move the shed', column: 'discarded' },
  ])
  expect(cards[0].notes).toMatch(/Roots go deep.*time: 08:00/s)
  expect(project.board().columns.find(({ id }) => id === 'weeding').wipLimit).toBe(2)
})

describe.each(Object.entries(boards.FOREIGN_BOARDS))('a %s board', (format, files) => {
  test('is recognised from its folder and its files, is left as it was, and is never imported twice', () => {
    const { project, report, cards } = imported(files)
    expect(report.format).toBe(format)
    const file = Object.keys(files).at(-1)
    for (const path of [file, file.split('/')[0], project.root]) {
      expect(project.json(['import', path])).toMatchObject({ format, imported: 0, updated: 0, unchanged: cards.length })
    }
    expect(storedCards(project)).toEqual(cards)
    for (const [name, content] of Object.entries(files))
      expect(fs.readFileSync(project.path(name), 'utf8')).toBe(content)
  })

  test('reads the same when saved with CRLF and a byte order mark', () => {
    const { project, cards } = imported(files)
    for (const [name, content] of Object.entries(files))
      project.write(name, `\ufeff${content.replaceAll('\n', '\r\n')}`)
    expect(project.json(['import', '.'])).toMatchObject({ imported: 0, updated: 0, unchanged: cards.length })
  })
})

test('a folder with boards of two tools needs a choice, and one with none says so', () => {
  const project = emptyProject()
  expect(project.pb(['import', '.'])).toMatchObject({ status: 4, stderr: expect.stringContaining('holds no board') })
  boards.writeFiles(project, { ...boards.BEADS, ...boards.MDBOARD })
  expect(project.pb(['import', '.'])).toMatchObject({ status: 3, stderr: expect.stringContaining('--format beads') })
  expect(project.json(['import', '.', '--format', 'mdboard']).imported).toBe(3)
})

test('a source that cannot be read names its cause', () => {
  const project = boards.writeFiles(emptyProject(), {
    'a/.beads/beads.db': '',
    'b/board/board.json': '{"nextNum": 3, "car',
  })
  expect(project.pb(['import', 'a']).stderr).toContain('bd export')
  expect(project.pb(['import', 'b']).stderr).toContain('not valid JSON')
  expect(project.pb(['import', 'c']).stderr).toContain('does not exist')
})

test("WorkBoard's list of boards is offered, without those that are gone or already here", () => {
  const scratch = new Scratch()
  const [waiting, present] = [scratch.folder('orchard'), emptyProject(scratch)].map((project) =>
    boards.writeFiles(project, boards.WORKBOARD),
  )
  const listed = [waiting.path('board'), present.path('board'), present.path('gone', 'board')]
  scratch
    .folder('.board-steward')
    .write('port-assignments.json', JSON.stringify(Object.fromEntries(listed.map((folder) => [folder, 7891]))))
  expect(present.json(['import'])).toEqual({
    boards: [{ format: 'workboard', path: present.path('board', 'board.json') }],
    workboards: [waiting.root],
  })
})
