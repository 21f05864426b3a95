import type { Project } from './scratch.ts'

/** Small invented boards in other tools' formats, as the files that each would have. */
export type Files = Record<string, string>

export function writeFiles(project: Project, files: Files) {
  for (const [file, content] of Object.entries(files)) project.write(file, content)
  return project
}

export const cardFile = (head: string, body = '') => `---\n${head.trim()}\n---\n\n${body.trim()}\n`
export const jsonLines = (rows: object[]) => `${rows.map((row) => JSON.stringify(row)).join('\n')}\n`

export const BACKLOG: Files = {
  'backlog/config.yml': 'project_name: "Garden"\nstatuses: ["To Do", "In Progress", "Field test", "Done"]\n',
  'backlog/milestones/m-1 - Spring.md': cardFile('id: m-1\ntitle: Spring planting'),
  'backlog/tasks/readme.md': '# Tasks\n',
  'backlog/tasks/scraps/idea.md': cardFile('id: GAR-90\ntitle: Nested'),
  'backlog/tasks/gar-12 - Water.md': cardFile(
    `id: GAR-12
title: >-
  Water the beds
  before dawn
status: In-Progress
assignee: [@ivy, @oak]
created_date: '2026-03-01 09:30'
labels: [Pumps]
milestone: m-1
dependencies: [task-03, task-77]
onStatusChange: touch ran.txt`,
    `## Description

<!-- SECTION:DESCRIPTION:BEGIN -->
Leaves scorch at noon.

## Evidence

\`\`\`md
## Final Summary
- [ ] not a criterion
\`\`\`
<!-- SECTION:DESCRIPTION:END -->

## Acceptance Criteria
<!-- AC:BEGIN -->
- [x] #1 The timer fires
- [ ] #2 No puddles
<!-- AC:END -->

## Definition of Done
<!-- DOD:BEGIN -->
- [ ] #1 Hose is coiled
<!-- DOD:END -->

## Comments

<!-- COMMENTS:BEGIN -->
author: @ivy
created: 2026-03-02 07:00
---
The valve sticks.

---

Twice now.
---

author: @oak
created: 2026-03-02 08:00
---
Oiled it.
---
<!-- COMMENTS:END -->`,
  ),
  'backlog/tasks/gar-12.1 - Hose.md': cardFile(
    'id: GAR-12.1\ntitle: Buy a hose\nstatus: Field test\ncreated_date: 02-03-26',
  ),
  'backlog/tasks/gar-12.10 - Tap.md': cardFile(
    'id: GAR-12.10\ntitle: Tap: fix the drip\nstatus: To do\ncreated_date: 2026-03-03\nparent_task_id: 12\ndependencies:\n  - 12.1',
  ),
  'backlog/completed/gar-3 - Dig.md': cardFile(
    'id: GAR-3\ntitle: Dig the beds\nstatus: To Do\ncreated_date: 2026-02-01\nupdated_date: 2026-02-04 16:00',
    '## Description\n\nClay soil.\n\n## Implementation Plan (Optional)\n\nUse the fork.\n\n## Final Summary\n\nFour beds dug.',
  ),
  'backlog/drafts/draft-3 - Pond.md': cardFile(
    'id: DRAFT-3\ntitle: A pond\nstatus: To Do\ncreated_date: 2026-02-10 11:11',
  ),
  'backlog/archive/tasks/gar-3 - Gnome.md': cardFile(
    'id: GAR-3\ntitle: Paint a gnome\nstatus: In Progress\ncreated_date: 2026-01-05',
  ),
}

export const issue = (id: string, fields: object = {}) => ({
  id,
  title: `Issue ${id}`,
  created_at: '2026-04-01T10:00:00.123456789+02:00',
  ...fields,
})
export const edge = (target: string, type = 'blocks') => ({ depends_on_id: target, type })

export const BEADS: Files = {
  '.beads/issues.jsonl': `${jsonLines([
    issue('gd-a1', { title: '温室加热', priority: 0, issue_type: 'epic', owner: 'ivy@example.com' }),
    issue('gd-a1.1', {
      status: 'closed',
      closed_at: '2026-04-03T08:00:00Z',
      close_reason: 'Thermostat fitted',
      acceptance_criteria: '- Stays above 5 °C\n- Switches off by day',
      comments: [{ id: 7, author: 'oak', text: 'Ordered', created_at: '2026-04-02T08:00:00Z' }],
      dependencies: [edge('gd-a1', 'parent-child'), edge('gd-zz'), edge('gd-b2', 'discovered-from')],
    }),
    issue('gd-b2', { status: 'in_progress', type: 'bug', dependencies: [edge('gd-a1')] }),
    issue('gd-c3', { status: 'tombstone' }),
    issue('gd-d4', { status: 'open', deleted_at: '2026-04-02T08:00:00Z' }),
    issue('gd-wisp-e', { ephemeral: true }),
    issue('gd-f6', { issue_type: 'message' }),
    { _type: 'memory', key: 'frost', value: 'May' },
  ])}{"id":"gd-g7","title":"cut of`,
}

const workboardCard = (num: number, id: string, fields: object) => ({
  num,
  id,
  title: `Card ${num}`,
  column: 'task',
  createdAt: '2026-05-01T09:00:00Z',
  ...fields,
})

export const WORKBOARD: Files = {
  'board/board.json': JSON.stringify({
    nextNum: 12,
    columns: [
      { id: 'done', name: 'Shipped', kind: 'done' },
      { id: 'col-x1', name: 'With the nursery', kind: 'custom' },
    ],
    cards: [
      workboardCard(5, 'c-seed', {
        code: 'SEED',
        column: 'inprogress',
        writeup: 'Trays sown',
        linkedCards: ['c-shed', 'c-gone'],
        subtasks: [
          { text: 'Sow', done: true, children: [{ text: 'Label', done: true, children: [] }] },
          { text: '🐞 fix bug: mould', done: false, createdAt: '2026-05-03T09:00:00Z' },
        ],
        history: [
          { from: null, to: 'task', at: '2026-05-01T09:00:00Z' },
          { from: 'task', to: 'done', at: '2026-05-02T11:00:00+02:00' },
          { from: 'done', to: 'inprogress', at: '2026-05-03T09:00:00.250Z' },
        ],
      }),
      workboardCard(7, 'c-', { column: 'col-x1', createdAt: 'yesterday' }),
      workboardCard(8, 'c-lost', { column: 'mandatory' }),
      workboardCard(9, 'c-rule', { tags: ['section-header'] }),
      null,
    ],
  }),
  'board/archive/board-2026-04.json': JSON.stringify({
    monthKey: '2026-04',
    cards: [
      workboardCard(2, 'c-shed', { column: 'done', createdAt: '2026-04-01', doneAt: '2026-04-09T10:00:00Z' }),
      workboardCard(5, 'c-seed', { title: 'Older seeds', column: 'done', createdAt: '2026-03-01T09:00:00Z' }),
    ],
  }),
}

const kanbanCard = (id: number, status: string, more = '', body = '') =>
  cardFile(`id: ${id}\ntitle: Job ${id}\nstatus: ${status}\ncreated: 2026-06-01T10:00:00.5+10:00\n${more}`, body)

export const KANBAN_MD: Files = {
  'plan/config.yml':
    'version: 9\ntasks_dir: jobs\nstatuses:\n  - name: todo\n  - name: in-progress\n  - name: harvested\n  - name: archived\nwip_limits:\n  in-progress: 2\n',
  'plan/jobs/001-a.md': kanbanCard(1, 'harvested', 'claimed_by: bot\ncompleted: 2026-06-02T00:00:00Z'),
  'plan/jobs/002-b.md': kanbanCard(
    2,
    'todo',
    'parent: 1\ndepends_on: [1]\nclass: expedite\ndue: 2026-07-01\nestimate: 2h',
    '- [x] Prune\n  - [ ] Burn',
  ),
  'plan/jobs/003-c.md': kanbanCard(3, 'in-progress', 'blocked: true\nblock_reason: rain'),
  'plan/jobs/004-d.md': kanbanCard(4, 'archived'),
  'plan/jobs/005-e.md': kanbanCard(5, 'archived'),
  'plan/activity.jsonl': jsonLines([
    { timestamp: '2026-06-03T00:00:00Z', action: 'move', task_id: 5, detail: 'todo -> harvested' },
    { timestamp: '2026-06-09T00:00:00Z', action: 'move', task_id: 5, detail: 'harvested -> archived' },
  ]),
}

export const MDBOARD: Files = {
  '.mdboard/tasks/config.yaml': 'columns:\n  - name: todo\n    label: To Do\n  - name: done\n    label: Done\n',
  '.mdboard/tasks/done/001-gate.md': cardFile(
    'id: 1\ntitle: Gate: oil hinge #2\ncreated: 2026-07-01\ncompleted: 2026-07-02\nscopes: [fence, metal]',
    '## Description\nIt squeaks.\n\n## Acceptance Criteria\n- [x] Silent\n\n## Notes\n',
  ),
  '.mdboard/tasks/todo/001-path.md': cardFile('id: 1\ntitle: Sweep the path\ncreated: 2026-07-01'),
  '.mdboard/tasks/todo/002-wall.md': cardFile('id: 2\ntitle: [old] wall [north]\nrelated: [task:001, document:4]'),
  '.mdboard/tasks/comments/1/20260701-181500-ivy.md': cardFile(
    'author: Ivy\ncreated: 2026-07-01 18:15',
    'Use linseed.',
  ),
}

export const KANBANITO: Files = {
  '.kanbanito/board.json': JSON.stringify({ columns: [{ id: 'in-progress', name: 'In Progress' }] }),
  '.kanbanito/cards/.gitkeep': '',
  '.kanbanito/cards/kb-0004.md': cardFile(
    String.raw`id: kb-0009
title: "Plant \\"Boskoop\\" apples"
column: in-progress
priority: medium
assignee:
created: "2026-08-03T09:00:00Z"
updated: "2026-08-04T15:00:00Z"`,
    'Two trees.\n\n**Note** _(8/4/2026, 2:30:00 PM)_: Holes dug.\n\n**Note** _(3:00 PM)_: Staked.',
  ),
  '.kanbanito/cards/kb-0005.md': cardFile('column: todo'),
}

export const OBSIDIAN: Files = {
  'notes/Other.md': '# Not a board\n\nkanban-plugin: board\n',
  'notes/Garden.md': `---

tags: home
kanban-plugin: basic

---

### Weeding (2)

* [ ] Pull [[Plants/Bindweed|bindweed]] #urgent @{04.09.2026} @@{08:00} ^ab12
\tRoots go deep.
\t- [x] North bed ✅ 2026-09-01
- [/] **Mulch** the [roses](https://example.com/roses)<br>Use bark

## 收成

**完成**
- [ ] 摘番茄

***

## 归档

- [x] Order bulbs [completion:: 2026-08-20]
- [ ] Move the shed

%% kanban:settings
\`\`\`
{"kanban-plugin":"basic","date-format":"DD.MM.YYYY"}
\`\`\`
%%`,
}

export const FOREIGN_BOARDS = {
  'backlog-md': BACKLOG,
  beads: BEADS,
  workboard: WORKBOARD,
  'kanban-md': KANBAN_MD,
  mdboard: MDBOARD,
  kanbanito: KANBANITO,
  obsidian: OBSIDIAN,
}
