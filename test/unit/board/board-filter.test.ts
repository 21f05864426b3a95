import { expect, test } from 'vitest'
import { type BoardFilter, boardMatcher } from '../../../src/core/board/board-filter.ts'
import { defaultColumns } from '../../../src/core/board/columns.ts'
import { newCard } from '../../../src/core/board/create.ts'
import { columnNameIn } from '../../../src/core/messages/names.ts'

const at = (day: number) => `2030-03-0${day}T12:00:00.000Z`
const card = (num: number, title: string, fields = {}) =>
  newCard({ id: `id-${num}`, num, title, column: 'task', createdAt: at(1), ...fields })

const CARDS = [
  card(1, 'Retry the webhook', { tags: ['API'], priority: 'low', updatedAt: at(5), doneAt: at(2) }),
  card(12, '修复登录页面', { notes: 'See the Webhook log', updatedAt: at(3) }),
  card(20, 'Export', { history: [{ at: at(1), type: 'moved', by: 'codex', session: 'one' }] }),
]

const found = (filter: BoardFilter) => CARDS.filter(boardMatcher(filter)).map(({ num }) => num)

test('words match in any order, case and width, in titles and notes', () => {
  expect(found({ text: ' WEBHOOK  retry ' })).toEqual([1])
  expect(found({ text: 'ｗｅｂｈｏｏｋ' })).toEqual([1, 12])
  expect(found({ text: '登录' })).toEqual([12])
  expect(found({ text: '.*' })).toEqual([])
})

test('a number finds that card, and not those whose number begins with it', () => {
  expect(found({ text: '#1' })).toEqual([1])
  expect(found({ text: '＃１２' })).toEqual([12])
})

test('every given part must hold, and "no priority" differs from "any"', () => {
  expect(found({})).toEqual([1, 12, 20])
  expect(found({ priority: null })).toEqual([12, 20])
  expect(found({ tags: ['api'], priority: 'low' })).toEqual([1])
  expect(found({ tags: ['api', 'ui'] })).toEqual([])
  expect(found({ session: 'one' })).toEqual([20])
})

test('a finished card goes by when it was finished, and an open one by its last change', () => {
  expect(found({ since: at(2), until: at(3) })).toEqual([1])
  expect(found({ since: at(3) })).toEqual([12])
})

test('default columns are translated until they are renamed', () => {
  for (const column of defaultColumns()) {
    expect(columnNameIn('en', column)).toBe(column.name)
    expect(columnNameIn('zh-CN', column)).toMatch(/^\p{Script=Han}+$/u)
    expect(columnNameIn('zh-CN', { ...column, name: 'Mine' })).toBe('Mine')
  }
})
