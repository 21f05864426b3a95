import fc from 'fast-check'
import * as v from 'valibot'
import { describe, expect, test } from 'vitest'
import { viewOf } from '../../../src/core/board/card-view.ts'
import { requireColumn } from '../../../src/core/board/columns.ts'
import { addColumn, removeColumn } from '../../../src/core/board/commands/layout.ts'
import { linkCards } from '../../../src/core/board/commands/links.ts'
import {
  addSubtasks,
  moveSubtask,
  removeSubtasks,
  renameSubtask,
  tickSubtasks,
} from '../../../src/core/board/commands/subtasks.ts'
import { addComment } from '../../../src/core/board/commands/texts.ts'
import { deleteCard, restoreCard, updateCard } from '../../../src/core/board/commands/update.ts'
import { boardSchema } from '../../../src/core/board/schema.ts'
import { Problem } from '../../../src/core/problem.ts'
import { joinBoards, mergeBoards } from '../../../src/core/sync/merge.ts'
import { agent, MemoryBoard } from '../../helpers/memory-board.ts'

/** Copies of one board with two cards, whose clocks are off by the given minutes. */
function copies(...skews: number[]) {
  const origin = new MemoryBoard()
  origin.add('One', { subtasks: ['a', 'b', 'c'], tags: ['api', 'ui'], notes: 'Base', criteria: ['x'] })
  origin.add('Two', { subtasks: ['a', 'b'] })
  return skews.map((minutes, index) => {
    const copy = new MemoryBoard(`copy${index}-`)
    return Object.assign(copy, { board: structuredClone(origin.board), time: origin.time + minutes * 60_000 })
  })
}
function pull(into: MemoryBoard, from: MemoryBoard) {
  const merged = structuredClone(mergeBoards(into.board, from.board))
  Object.assign(into.board, merged, { nextNum: merged.cards.at(-1).num + 1 })
}
const update = (copy: MemoryBoard, num: number, edit) => copy.edit(num, (draft, card) => updateCard(draft, card, edit))

describe('laws', () => {
  const EDITS: ((copy: MemoryBoard, num: number, text: string, n: number) => unknown)[] = [
    (copy, _, text) => copy.add(text),
    (copy, num, title) => update(copy, num, { title }),
    (copy, num, notes) => update(copy, num, { notes }),
    (copy, num, note) => update(copy, num, { note }),
    (copy, num, writeup) => update(copy, num, { writeup }),
    (copy, num, text) => update(copy, num, { addTags: [text, 'api'], addCriteria: [text, 'z'] }),
    (copy, num) => update(copy, num, { removeTags: ['api'], tickCriteria: ['1'] }),
    (copy, num) => update(copy, num, { removeCriteria: ['1'] }),
    (copy, num, text, n) => copy.move(num, ['inprogress', 'done', 'backlog'][n % 3], { force: true }, agent(text)),
    (copy, num, text) => copy.edit(num, (draft, card) => addComment(draft, card, text)),
    (copy, num, text) => copy.edit(num, (draft, card) => addSubtasks(draft, card, [text], { parent: '1' })),
    (copy, num, text) => copy.edit(num, (draft, card) => renameSubtask(draft, card, '1', text)),
    (copy, num, _, n) => copy.edit(num, (draft, card) => tickSubtasks(draft, card, ['1'], n % 2 === 0)),
    (copy, num) => copy.edit(num, (draft, card) => removeSubtasks(draft, card, ['1'])),
    (copy, num, _, n) =>
      copy.edit(num, (draft, card) =>
        moveSubtask(draft, card, `${1 + (n % 2)}`, { parent: `${2 - (n % 2)}`, before: null }),
      ),
    (copy, num) => copy.edit(num, (draft, card) => linkCards(draft, card, 'related', draft.require('1'))),
    (copy, num) => copy.edit(num, deleteCard),
    (copy, num) => copy.run((draft) => restoreCard(draft, draft.require(`${num}`))),
    (copy, _, name) => copy.run((draft) => addColumn(draft, { name, kind: 'custom' })),
    (copy) =>
      copy.run((draft) =>
        removeColumn(draft, requireColumn(draft.board, 'backlog'), requireColumn(draft.board, 'task')),
      ),
  ]
  const step = fc.record({
    copy: fc.nat(2),
    edit: fc.nat(EDITS.length + 2),
    num: fc.integer({ min: 1, max: 3 }),
    n: fc.nat(5),
  })
  const skew = fc.constantFrom(0, 0, 3, -3, 100_000, -100_000)
  const scenario = fc.tuple(fc.tuple(skew, skew, skew), fc.array(step, { maxLength: 40, size: 'max' }))

  function play([skews, steps]) {
    const all = copies(...skews)
    for (const [index, { copy, edit, num, n }] of steps.entries()) {
      try {
        if (edit < EDITS.length) EDITS[edit](all[copy], num, `text-${index}`, n)
        else pull(all[copy], all[n % 3])
      } catch (error) {
        if (!(error instanceof Problem)) throw error
      }
    }
    return all
  }
  const holds = (law: (all: MemoryBoard[]) => void) =>
    fc.assert(
      fc.property(scenario, (own) => void law(play(own))),
      { seed: 11, numRuns: 100 },
    )

  test('the merge is commutative', () => {
    holds(([{ board: a }, { board: b }]) => expect(mergeBoards(a, b)).toEqual(mergeBoards(b, a)))
  })

  test('the merge is idempotent', () => {
    holds(([{ board: a }, { board: b }]) => {
      const merged = mergeBoards(a, b)
      expect([mergeBoards(merged, merged), mergeBoards(merged, a)]).toEqual([merged, merged])
    })
  })

  test('the join is associative', () => {
    holds(([{ board: a }, { board: b }, { board: c }]) =>
      expect(joinBoards(joinBoards(a, b), c)).toEqual(joinBoards(a, joinBoards(b, c))),
    )
  })

  test('copies that meet in any order end as one valid board, with every card and comment', () => {
    holds((all) => {
      const comments = (board) => board.cards.flatMap((card) => [card.id, ...card.comments.map(({ text }) => text)])
      const everything = new Set(all.flatMap(({ board }) => comments(board)))
      for (const [into, from] of [
        [0, 1],
        [2, 1],
        [1, 2],
        [0, 1],
        [2, 0],
        [1, 2],
      ])
        pull(all[into], all[from])
      for (const { board } of all) expect(v.parse(boardSchema, board).cards).toEqual(all[0].board.cards)
      expect(new Set(comments(all[0].board))).toEqual(everything)
    })
  })
})

test('concurrent notes, tags and subtask edits all survive', () => {
  const [left, right] = copies(0, 5)
  update(left, 1, { notes: 'Rewritten', addTags: ['left'] })
  update(left, 1, { note: 'From the left' })
  left.edit(1, (draft, card) => renameSubtask(draft, card, '1', 'A'))
  update(right, 1, { note: 'From the right', removeTags: ['api'] })
  right.edit(1, (draft, card) => tickSubtasks(draft, card, ['1'], true))
  pull(left, right)
  expect(viewOf(left.card(1))).toMatchObject({
    notes: 'Rewritten\n\nFrom the left\n\nFrom the right',
    tags: ['ui', 'left'],
    subtasks: [{ text: 'A', done: true }, {}, {}],
    conflicts: [],
  })
})

test('of two rewrites the loser is kept and flagged, until the text is edited again', () => {
  const [left, right] = copies(0, 5)
  update(left, 1, { title: 'Left' })
  update(right, 1, { title: 'Right' })
  pull(left, right)
  expect(viewOf(left.card(1))).toMatchObject({ title: 'Right', conflicts: [{ fields: ['title'], text: 'Left' }] })
  const card = update(left, 1, { title: 'Both' })
  expect([viewOf(card).conflicts, card.history.some(({ text }) => text === 'Left')]).toEqual([[], true])
})

test('an edit made after seeing another wins over it, however slow its clock', () => {
  const [fast, slow] = copies(100_000, -100_000)
  update(fast, 1, { title: 'First' })
  pull(slow, fast)
  update(slow, 1, { title: 'Second' })
  pull(fast, slow)
  expect(viewOf(fast.card(1))).toMatchObject({ title: 'Second', conflicts: [] })
})

test('a deletion stays, and holds the concurrent edit for a restore', () => {
  const [left, right] = copies(0, 5)
  left.edit(1, deleteCard)
  update(right, 1, { note: 'Later' })
  pull(right, left)
  expect(right.card(1)).toMatchObject({ deletedAt: expect.any(String), notes: 'Base\n\nLater' })
})

test('of two cards with one number, the newer is renumbered, says so and keeps its links', () => {
  const [left, right] = copies(0, 5)
  left.add('Left')
  right.add('Right', { links: ['1'] })
  pull(right, left)
  expect([right.card(3).title, right.card(4).history.at(-1)]).toMatchObject(['Left', { type: 'renumbered', text: '3' }])
  expect(right.reader.linked(right.card(1).links[0])?.title).toBe('Right')
})
