import { beforeEach, expect, test } from 'vitest'
import { asClaimant } from '../../../src/core/board/claimant.ts'
import { requireColumn } from '../../../src/core/board/columns.ts'
import { pickCard } from '../../../src/core/board/commands/pick.ts'
import { updateCard } from '../../../src/core/board/commands/update.ts'
import { outlineOf } from '../../../src/core/board/outline.ts'
import { readyCards } from '../../../src/core/board/planning.ts'
import { agent, MemoryBoard, PERSON } from '../../helpers/memory-board.ts'

let shop: MemoryBoard
beforeEach(() => {
  shop = new MemoryBoard()
})
const ready = (filter = {}) => readyCards(shop.reader, filter, { isHolderLive: () => true }).map(({ num }) => num)
const pick = (name: string, caller = PERSON) => shop.run((draft) => pickCard(draft, {}), asClaimant(caller, name))?.num

test('ready cards go by class of service, due date, priority and age', () => {
  shop.add('Someday', { serviceClass: 'intangible', priority: 'critical' })
  shop.add('Older')
  shop.add('Newer')
  shop.add('Important', { priority: 'mid' })
  shop.add('By March', { serviceClass: 'fixed-date', due: '2027-03-01', priority: 'critical' })
  shop.add('By February', { serviceClass: 'fixed-date', due: '2027-02-01' })
  shop.add('Now', { serviceClass: 'expedite', tags: ['api'], assignee: 'Codex' })
  shop.add('Not planned', { column: 'backlog' })
  expect(ready()).toEqual([7, 6, 5, 4, 2, 3, 1])
  expect([ready({ tags: ['api'] }), ready({ assignee: 'codex' })]).toEqual([[7], [7]])
})

test('the foot of a diamond waits for both sides', () => {
  shop.add('Top')
  shop.add('Left', { after: ['1'] })
  shop.add('Right', { after: ['1'] })
  shop.add('Foot', { after: ['2', '3'] })
  expect(outlineOf(shop.reader).dependencies.map(({ depth }) => depth)).toEqual([0, 1, 1, 2])
  expect(() => shop.move(4, 'inprogress')).toThrow('waits for #2, #3')
  const steps = [1, 2, 3].map((num) => shop.move(num, 'done') && ready())
  expect(steps).toEqual([[2, 3], [3], [4]])
})

test('a parent and a milestone show the progress of their cards, and a parent is ready last', () => {
  shop.add('Billing')
  for (const column of ['done', 'task', 'discarded']) shop.add('Part', { parent: '1', milestone: 'v2', column })
  const { parents, milestones } = outlineOf(shop.reader)
  const group = { progress: { done: 1, total: 2 }, open: [{ num: 3 }] }
  expect([parents, milestones]).toMatchObject([[group], [{ name: 'v2', ...group }]])
  expect(ready()).toEqual([3])
})

test('a WIP limit holds back moves and picks, but not expedited work', () => {
  shop.run(({ board }) => Object.assign(requireColumn(board, 'inprogress'), { wipLimit: 1 }))
  shop.add('One', { start: true })
  shop.add('Two')
  expect(() => shop.move(2, 'inprogress')).toThrow('limit of 1 card')
  expect(() => pick('worker')).toThrow('limit of 1 card')
  shop.add('Three', { serviceClass: 'expedite' })
  expect(pick('worker')).toBe(3)
})

test('criteria and the definition of done block Done until they are ticked', () => {
  shop.run(({ board }) => board.settings.definitionOfDone.push('Tests pass'))
  shop.add('One', { criteria: ['Opens in Excel'] })
  expect(() => shop.move(1, 'done')).toThrow('1 "Opens in Excel", 2 "Tests pass"')
  shop.edit(1, (draft, card) => updateCard(draft, card, { tickCriteria: ['1', '2'] }))
  expect(shop.move(1, 'done').criteria).toHaveLength(2)
})

test('two claimants in one session get different cards, and keep off each other', () => {
  shop.add('One')
  shop.add('Two')
  expect([pick('left', agent('s')), pick('right', agent('s')), pick('late', agent('s'))]).toEqual([1, 2, undefined])
  expect(() => shop.move(1, 'done', {}, asClaimant(agent('s'), 'right'))).toThrow('held by another')
  expect(shop.move(1, 'done', {}, agent('s')).column).toBe('done')
})

test("a dead session's card is picked again", () => {
  shop.add('One', { start: true }, agent('a'))
  expect(pick('worker')).toBeUndefined()
  shop.deadSessions.add('a')
  expect(pick('worker')).toBe(1)
})
