import { expect, test } from 'vitest'
import { cardNumbersIn, promptKind, titleFrom } from '../../../src/core/agents/prompts.ts'

const KINDS = {
  request: [
    'fix the typo',
    'Fix the build',
    '/init',
    'Where possible, replace var with const',
    'Would it be possible to add a logout button?',
    '给购物车加一个总价，可以吗？',
    'Can you add pagination to the orders list?',
    'The export button does nothing on Safari',
    'Why is the total wrong? Fix it.',
    'When the cart is empty, hide the total',
    'Do the database migration for orders',
    'yes, and also add rate limiting to the API',
    '/feature dark mode for settings',
    '<hook_context>[Pulseboard] Brief</hook_context>\n\nAdd a cart total',
    '帮我给订单列表加上分页',
    '能不能把登录页改成深色？',
    '导出按钮点了没反应',
  ],
  'follow-up': [
    'yes, do it',
    'OK go ahead!',
    'Sounds good, please continue',
    'option 2',
    "hmm, that's not quite what I meant",
    'make it blue',
    "that didn't work, try again",
    'commit and push',
    'run the tests',
    'looks great, ship it 🚀',
    '好的，就这样做吧',
    '继续',
    '可以，提交一下',
    '按你说的改',
  ],
  question: [
    'what does cart.js do',
    'How do I add a route?',
    'The total is wrong. Why?',
    'Can you explain the retry logic?',
    'Is the cache safe to delete?',
    '这个函数是做什么的？',
    '为什么登录这么慢',
    '请问怎么添加路由',
  ],
  machine: [
    '',
    '<task-notification>\n<status>completed</status>',
    '[Pulseboard] Record it',
    '[Request interrupted by user]',
  ],
}

test.each(Object.entries(KINDS))('these prompts are each a %s', (kind, prompts) => {
  expect(prompts.filter((prompt) => promptKind(prompt) !== kind)).toEqual([])
})

test.each([
  ['hey, could you please add CSV export to the orders page? thanks', 'Add CSV export to the orders page'],
  ['Users keep complaining. Add a retry to the upload.\r\nIt fails a lot.', 'Add a retry to the upload'],
  ['The checkout crashes on Safari. Fix it.', 'The checkout crashes on Safari'],
  ['Fix this crash in the importer:\n```\nTypeError: x\n```', 'Fix this crash in the importer'],
  ['useCart returns stale prices', 'useCart returns stale prices'],
  ["I'd like you to rename cart.js to basket.js", 'Rename cart.js to basket.js'],
  [
    'Move the session cache into Redis, because the two web servers keep disagreeing about who is signed in',
    'Move the session cache into Redis',
  ],
  ['好的，请帮我给订单列表加上分页吧。每页二十条。', '给订单列表加上分页'],
  ['请求超时的时候重试三次', '请求超时的时候重试三次'],
])('the title of %j is %j', (prompt, title) => {
  expect(titleFrom(prompt)).toBe(title)
})

test('a title is short, whatever the prompt', () => {
  for (const piece of ['word ', '长', '😀', 'ok, ', '```'])
    expect(titleFrom(piece.repeat(50_000)).length).toBeLessThan(73)
})

test('cards are named by number, and other numbered things are not', () => {
  expect(cardNumbersIn('do #426 and #12, then card 7, 然后做＃8和#12')).toEqual([426, 12, 7, 8])
  expect(cardNumbersIn('PR #3, issue #4, [Image #1], color: #333, #12ab34, a/b#5, &#38;')).toEqual([])
})
