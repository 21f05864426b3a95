import { expect, test } from 'vitest'
import { addSubtasks, moveSubtask } from '../../../src/core/board/commands/subtasks.ts'
import { flattenSubtasks } from '../../../src/core/board/subtask-tree.ts'
import { chaptersOf } from '../../../src/core/insights/arc.ts'
import { droppedAt, nudged, rowsOutside } from '../../../src/core/insights/subtask-moves.ts'
import { Story } from './story.ts'

const TIME = '2026-03-02T08:00'

/** The outline of `a(x y) b c` after one of its rows has gone where `place` says. */
function outlineAfter(text, place) {
  const story = new Story().add(TIME, 'Cart', { subtasks: ['a', 'b', 'c'] })
  story.at(TIME, (draft) => addSubtasks(draft, draft.edit('1'), ['x', 'y'], { parent: 'a' }))
  const [card] = story.board.cards
  const rows = flattenSubtasks(card.subtasks)
  const row = rows.find(({ subtask }) => subtask.text === text)
  const target = place(rows, row)
  if (target) story.at(TIME, (draft) => moveSubtask(draft, draft.edit('1'), text, target))
  const outline = (list) => list.map((s) => s.text + (s.children.length ? `(${outline(s.children)})` : '')).join(' ')
  return outline(card.subtasks)
}

test.each([
  ['b', 'up', 'b a(x y) c'],
  ['a', 'down', 'b a(x y) c'],
  ['b', 'down', 'a(x y) c b'],
  ['b', 'indent', 'a(x y b) c'],
  ['x', 'outdent', 'a(y) x b c'],
  ['a', 'up', 'a(x y) b c'],
  ['x', 'indent', 'a(x y) b c'],
  ['c', 'outdent', 'a(x y) b c'],
])('the key that takes %s %s gives %s', (text, nudge, expected) => {
  expect(outlineAfter(text, (rows, row) => nudged(rows, row, nudge))).toBe(expected)
})

test.each([
  ['c', 0, 3, 'c a(x y) b'],
  ['c', 1, 0, 'a(c x y) b'],
  ['c', 3, 0, 'a(x y) c b'],
  ['c', 3, 1, 'a(x y c) b'],
  ['c', 3, 9, 'a(x y(c)) b'],
  ['a', 2, 1, 'b c(a(x y))'],
])('%s dropped into gap %i at depth %i gives %s', (text, gap, depth, expected) => {
  expect(outlineAfter(text, (rows, row) => droppedAt(rowsOutside(rows, row), gap, depth))).toBe(expected)
})

test('the timeline has a chapter for each cycle, with its reason, ship and write-up', () => {
  const story = new Story()
    .add(TIME, 'Cart', { column: 'done', writeup: 'Built.' })
    .move('2026-03-03T08:00', 1, 'inprogress', { comeback: { as: 'bug', text: 'Wrong total' } })
    .move('2026-03-04T08:00', 1, 'done', { writeup: 'Fixed.' })
    .move('2026-03-05T08:00', 1, 'inprogress', { comeback: { as: 'improvement', text: 'Faster' } })
  expect(chaptersOf(story.board, story.board.cards[0])).toMatchObject([
    { kind: 'initial', shippedAt: '2026-03-02T08:00:00.000Z', writeup: { text: 'Built.' } },
    { kind: 'bug', reason: 'Wrong total', shippedAt: '2026-03-04T08:00:00.000Z', writeup: { text: 'Fixed.' } },
    { kind: 'improvement', reason: 'Faster', shippedAt: null, writeup: undefined, events: [{ type: 'reopened' }] },
  ])
})
