import fs from 'node:fs'
import path from 'node:path'
import { cardFile, jsonLines } from '../helpers/foreign-boards.ts'
import { PB, type Project, REPOSITORY, Scratch } from '../helpers/scratch.ts'
import { syntheticCards } from '../helpers/synthetic-board.ts'
import { timeOnce } from './measure.ts'

const [SMALL, LARGE] = [5_000, 50_000]
/** Ten times the cards may take this many times as long, and still count as linear. */
const LINEAR = 12

const BOARDS = path.join(REPOSITORY, '..', 'shared', 'data', 'boards')
/** The work items on each sample board: its records, less dividers and deleted, ephemeral or bookkeeping issues. */
const SAMPLES = {
  'workboard/shop': 28,
  'backlog-md/Backlog.md': 674,
  'beads/beads-v0.30.0': 822,
  'beads/beads-2026-02': 150,
  'kanban-md/dock': 12,
  'kanban-md/compat-fixtures/tasks/v1': 6,
  'kanbanito/demo': 14,
  'mdboard/shop': 3,
  'obsidian/parser-fixtures': 26,
  'obsidian/The-Incipisphere-Mod-Planning': 2,
}

function* sampleCounts() {
  if (!fs.existsSync(BOARDS)) {
    yield { what: 'Cards imported from the sample boards', measured: `not measured: ${BOARDS} is absent` }
    return
  }
  for (const [board, count] of Object.entries(SAMPLES)) {
    const project = new Scratch().project()
    const [first, second] = [1, 2].map(() => project.json(['import', path.join(BOARDS, board)]).imported)
    const [measured, target] = [`${first}, then ${second}`, `${count}, then 0`]
    yield { what: `Cards imported twice from ${board}`, measured, target, met: measured === target }
  }
}

function writeSources(project: Project, count: number) {
  const cards = syntheticCards(count).map((card, index) => ({ ...card, num: index + 1 }))
  const rows = cards.map(({ num, title, origin, notes, writeup, createdAt, doneAt }) => ({
    id: `bd-${num}`,
    title,
    description: origin,
    notes,
    status: doneAt ? 'closed' : 'open',
    close_reason: writeup,
    created_at: createdAt,
    closed_at: doneAt,
    dependencies: num > 1 ? [{ depends_on_id: `bd-${num - 1}`, type: 'blocks' }] : [],
  }))
  project.write('.beads/issues.jsonl', jsonLines(rows))
  for (const { num, title, origin, notes, subtasks, tags, createdAt, doneAt } of cards) {
    const head = `id: TASK-${num}\ntitle: ${title}\nstatus: ${doneAt ? 'Done' : 'To Do'}\ncreated_date: '${createdAt.slice(0, 10)}'\nlabels:\n  - ${tags[0]}\ndependencies: []`
    const criteria = subtasks.map((text, index) => `- [x] #${index + 1} ${text}`).join('\n')
    const body = `## Description\n\n${origin}\n\n## Acceptance Criteria\n\n${criteria}\n\n## Notes\n\n${notes}`
    project.write(`backlog/tasks/task-${num} - Card.md`, cardFile(head, body))
  }
}

function timesAt(count: number) {
  const scratch = new Scratch()
  const source = scratch.folder('source')
  writeSources(source, count)
  const [fromBeads, fromBacklog, fromJson] = ['a', 'b', 'c'].map((name) => scratch.project(name))
  const time = ({ root }: Project, ...args: string[]) =>
    timeOnce({ program: process.execPath, args: [PB, ...args], cwd: root, env: scratch.env })
  return {
    '`import`, beads': time(fromBeads, 'import', source.path('.beads')),
    '`import`, Backlog.md': time(fromBacklog, 'import', source.path('backlog')),
    '`import` again, Backlog.md': time(fromBacklog, 'import', source.path('backlog')),
    '`export`, HTML': time(fromBacklog, 'export', '--to', 'board.html'),
    '`export`, CSV': time(fromBacklog, 'export', '--to', 'board.csv'),
    '`export`, a file per card': time(fromBacklog, 'export', '--to', 'cards/'),
    '`export`, JSON': time(fromBacklog, 'export', '--to', 'board.json'),
    '`import`, JSON': time(fromJson, 'import', fromBacklog.path('board.json')),
  }
}

export async function* rows() {
  yield* sampleCounts()
  const [small, large] = [SMALL, LARGE].map(timesAt)
  for (const what of Object.keys(small)) {
    const growth = large[what] / small[what]
    yield {
      what: `${what}, 5,000 and 50,000 cards`,
      measured: `${growth.toFixed(1)}x (${small[what].toFixed(0)} and ${large[what].toFixed(0)} ms)`,
      target: `${LINEAR}x`,
      met: growth <= LINEAR,
    }
  }
}
