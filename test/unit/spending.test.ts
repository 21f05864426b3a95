import { expect, test } from 'vitest'
import { newBoard, newCard } from '../../src/core/board/create.ts'
import { periodsOf, spendingIn } from '../../src/core/transcripts/spending.ts'

const minute = (count: number) => new Date(Date.UTC(2027, 0, 1, 9, count)).toISOString()
const event = (at, type, fields = {}) => ({ at: minute(at), type, by: 'claude', session: 'a', ...fields })
const message = (at, session = 'a', agent = undefined) => ({
  session,
  agent,
  at: minute(at),
  model: 'opus',
  tokens: { input: 0, output: at, cacheRead: 0, cacheWrite: 0 },
})

/** Each message's output is its minute, so the sum shows which were counted. */
function outputSpent(history, usage) {
  const card = newCard({ id: 'c', num: 1, title: 'T', column: 'review', createdAt: minute(0), history })
  const periods = periodsOf(newBoard('b', 'B', minute(0)), card, minute(59))
  return spendingIn(periods, usage, () => [minute(0), minute(3), minute(30)]).output
}

test('a card costs what each session spent while it held it', () => {
  const history = [
    event(0, 'created', { to: 'task' }),
    event(5, 'moved', { to: 'inprogress' }),
    event(10, 'claimed', { session: 'b' }),
    event(20, 'moved', { to: 'review', by: 'person', session: undefined }),
  ]
  expect(
    outputSpent(history, [message(4), message(6), message(7, 'b'), message(11), message(12, 'b'), message(21, 'b')]),
  ).toBe(18)
})

test('a card that hooks began at an edit costs its whole turn', () => {
  const history = [event(5, 'created', { to: 'inprogress', via: 'observed' }), event(9, 'moved', { to: 'review' })]
  expect(outputSpent(history, [message(2), message(4), message(6), message(10)])).toBe(10)
})

test("a subagent's own card costs what that subagent spent", () => {
  const own = { session: 'a/helper', via: 'observed' }
  const history = [event(5, 'created', { to: 'inprogress', ...own }), event(9, 'moved', { to: 'review', ...own })]
  expect(outputSpent(history, [message(6), message(7, 'a', 'helper'), message(8, 'a', 'other')])).toBe(7)
})
