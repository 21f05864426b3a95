import { expect, test } from 'vitest'
import { isPhase, listsSeveralJobs, urgencyIn, workTypeOf } from '../../../src/core/board/suggestions.ts'

test.each([
  'Fix checkout ASAP',
  'Production is down',
  'prod down after deploy',
  'P0: payments fail',
  'URGENT fix login',
  'Urgent: rotate the key',
  '[urgent] rotate the key',
  'this is a blocker for the release',
  'The queue is on fire!',
  '紧急：支付失败',
  '线上挂了，登录不了',
  '请马上修复登录',
])('"%s" is urgent', (text) => {
  expect(urgencyIn(text)).not.toBeNull()
})

test.each([
  'Support ad blocker users',
  'Ad blocker: show a notice',
  'This is not a blocker',
  'Emergency contact field',
  'Not urgent!',
  'Non-urgent: tidy the footer',
  "It isn't urgent!",
  'Show a banner when the server is down',
  'Add a P0 label to the tracker',
  'Rename URGENT_QUEUE',
  'Fire an event on save',
  '添加紧急联系人字段',
  '不紧急，有空再做',
  '如果服务挂了就重试',
])('"%s" is not urgent', (text) => {
  expect(urgencyIn(text)).toBeNull()
})

test.each([
  ['Fix the cart total', 'bug'],
  ['修复登录错误', 'bug'],
  ['Add CSV export', 'feature'],
  ['新增导出功能', 'feature'],
  ['Add tests for the cart', 'test'],
  ['Update the README', 'docs'],
  ['重构支付模块', 'refactor'],
  ['Patch XSS in search', 'security'],
  ['Fixtures for the demo', null],
  ['Address book', null],
  ['Call the accountant', null],
])('"%s" is work of type %s', (title, tag) => {
  expect(workTypeOf(title)).toBe(tag)
})

test('a phase is known by its tag or its numbered title', () => {
  const phases = ['Phase 2: billing', 'phase3', '第二阶段：支付', 'Phase out the old API', 'Phase 2FA in']
  expect(phases.map((title) => isPhase({ title, tags: [] }))).toEqual([true, true, true, false, false])
  expect(isPhase({ title: 'Billing', tags: ['phase'] })).toBe(true)
})

test('only a plain list counts as several jobs', () => {
  const lists = [
    'Add login + fix logout',
    'Auth + billing + search',
    '1) export 2) import',
    '修复登录错误 + 增加导出功能',
  ]
  const prose = [
    'Fix typo; again',
    'Support red, green, and blue',
    'Ctrl + click opens a tab',
    'Upgrade 1.2 to 2.0',
    'C + Rust bindings',
  ]
  expect(lists.filter(listsSeveralJobs)).toEqual(lists)
  expect(prose.filter(listsSeveralJobs)).toEqual([])
})
