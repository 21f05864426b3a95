import { beforeEach, expect, test } from 'vitest'
import { requireColumn } from '../../../src/core/board/columns.ts'
import { addColumn, removeColumn } from '../../../src/core/board/commands/layout.ts'
import { revert } from '../../../src/core/board/commands/revert.ts'
import { addSubtasks, removeSubtasks } from '../../../src/core/board/commands/subtasks.ts'
import { deleteCard, updateCard } from '../../../src/core/board/commands/update.ts'
import { facetsOf } from '../../../src/core/board/facets.ts'
import { agent, MemoryBoard } from '../../helpers/memory-board.ts'

let shop: MemoryBoard
beforeEach(() => {
  shop = new MemoryBoard()
  shop.add('One', { subtasks: ['a', 'b', 'c'], tags: ['api', 'ui'] })
})
const undo = (changes = shop.changes) => shop.run((draft) => revert(draft, changes))

test.each([
  ['a move to Done', () => shop.move(1, 'done', { tick: ['1', '2', '3'], writeup: 'Shipped' })],
  ['an edit', () => shop.edit(1, (draft, card) => updateCard(draft, card, { title: 'Uno', removeTags: ['api'] }))],
  ['a removed subtask', () => shop.edit(1, (draft, card) => removeSubtasks(draft, card, ['2']))],
  ['a deletion', () => shop.edit(1, deleteCard)],
])('%s is undone and redone exactly', (_, change) => {
  const before = [...facetsOf(shop.card(1))]
  const after = facetsOf(change())
  undo()
  expect([...facetsOf(shop.card(1))]).toEqual(before)
  undo()
  expect(facetsOf(shop.card(1))).toEqual(after)
})

test("undoing an edit keeps the agent's card and the agent's other changes", () => {
  shop.edit(1, (draft, card) => updateCard(draft, card, { title: 'Uno' }))
  const mine = shop.changes
  shop.add('Two', {}, agent('a'))
  shop.edit(1, (draft, card) => addSubtasks(draft, card, ['d']), agent('a'))
  undo(mine)
  expect([shop.card(1).title, shop.card(1).subtasks.length, shop.card(2).deletedAt]).toEqual(['One', 4, null])
})

test('a text that the agent has rewritten since is kept', () => {
  shop.edit(1, (draft, card) => updateCard(draft, card, { notes: 'Mine' }))
  const mine = shop.changes
  shop.edit(1, (draft, card) => updateCard(draft, card, { note: 'Theirs' }), agent('a'))
  expect(undo(mine).kept).toMatchObject([{ num: 1 }])
  expect(shop.card(1).notes).toBe('Mine\n\nTheirs')
})

test('undoing an add deletes the card, unless an agent has worked on it', () => {
  shop.add('Two')
  undo()
  expect(shop.card(2).deletedAt).not.toBeNull()
  shop.add('Three')
  const mine = shop.changes
  shop.move(3, 'inprogress', {}, agent('a'))
  undo(mine)
  expect(shop.card(3)).toMatchObject({ deletedAt: null, column: 'inprogress' })
})

test('a removed column comes back with its cards, and goes again on redo', () => {
  shop.move(1, 'backlog')
  const { columns } = shop.board
  shop.run((draft) => removeColumn(draft, requireColumn(draft.board, 'backlog'), requireColumn(draft.board, 'task')))
  undo()
  expect([shop.board.columns, shop.card(1).column]).toEqual([columns, 'backlog'])
  undo()
  expect([shop.board.columns.length, shop.card(1).column]).toEqual([9, 'task'])
})

test('an added column stays once an agent has put a card in it', () => {
  shop.run((draft) => addColumn(draft, { name: 'QA', kind: 'review' }))
  const mine = shop.changes
  shop.move(1, 'qa', {}, agent('a'))
  expect(undo(mine).kept).toEqual(['columns'])
  expect(shop.board.columns.at(-1)?.id).toBe('qa')
})
