import { expect, test } from 'vitest'
import { newTurn, tokensOf } from '../../src/core/dispatch/clients/adapter.ts'
import { ADAPTERS } from '../../src/core/dispatch/clients/index.ts'
import { isQuiet, parseQuietHours } from '../../src/core/dispatch/quiet-hours.ts'
import { limitEnd, pausedUntil, spentToday, withReport } from '../../src/core/dispatch/quota.ts'

const NOON = '2027-03-01T12:00:00.000Z'
const later = (minutes: number) => new Date(Date.parse(NOON) + minutes * 60_000).toISOString()

function turnAfter(client: keyof typeof ADAPTERS, events: object[]) {
  const turn = newTurn()
  for (const event of events) ADAPTERS[client].read(event as never, turn)
  return turn
}

test('quiet hours may span midnight, and are read as people type them', () => {
  const quietAt = (span: string) => [0, 6, 9, 17, 18, 22].filter((hour) => isQuiet(span, new Date(2027, 2, 1, hour)))
  for (const span of ['09:00-18:00', '9-18', '９：００～１８：００', '9:00 – 18:00'])
    expect(quietAt(span)).toEqual([9, 17])
  expect(quietAt('22:00-06:00')).toEqual([0, 22])
  for (const span of ['9', '9-9', '9:60-10', '24-3', '9am-5pm']) expect(parseQuietHours(span)).toBeUndefined()
})

test('a client is paused until the last of its full windows resets, and a late report does not lift a limit', () => {
  const windows = [
    { minutes: 300, usedPercent: 100, resetsAt: later(60) },
    { minutes: 10_080, usedPercent: 92, resetsAt: later(600) },
  ]
  const quota = { client: 'codex' as const, windows, limitedUntil: later(60), seenAt: NOON }
  expect([90, 95].map((percent) => pausedUntil(quota, percent, NOON))).toEqual([later(600), later(60)])
  expect(pausedUntil(quota, 90, later(601))).toBeNull()
  expect(withReport([quota], { ...quota, windows: [], limitedUntil: null })).toEqual([quota])
  expect(limitEnd({ ...newTurn(), windows }, 30, NOON)).toBe(later(60))
  expect(limitEnd({ ...newTurn(), resetsAt: later(-5) }, 30, NOON)).toBe(later(30))
})

test("a day's spending starts afresh the next day", () => {
  const spent = { day: '2027-03-01', tokens: 5, seconds: 7 }
  expect(spentToday(spent, NOON)).toBe(spent)
  expect(spentToday(spent, later(24 * 60))).toEqual({ day: '2027-03-02', tokens: 0, seconds: 0 })
})

test("Claude Code's tokens count each response once and subagents too, and its last result decides", () => {
  const usage = { input_tokens: 100, output_tokens: 1, cache_read_input_tokens: 9_000 }
  const block = { type: 'assistant', message: { id: 'one', content: [{ type: 'text', text: 'Done.' }], usage } }
  expect(tokensOf(turnAfter('claude', [block, block]))).toBe(101)
  const modelUsage = { big: { inputTokens: 100, outputTokens: 50 }, small: { inputTokens: 30 } }
  const limited = { type: 'result', subtype: 'success', is_error: true, api_error_status: 429, modelUsage }
  const turn = turnAfter('claude', [block, { type: 'result', is_error: false }, limited])
  expect([tokensOf(turn), turn.isLimited, turn.message]).toEqual([180, true, 'Done.'])
})

test('an agent that merely speaks of a limit, or gets a warning, has not met one', () => {
  const codex = turnAfter('codex', [
    { type: 'item.completed', item: { type: 'error', message: 'A setting is deprecated' } },
    { type: 'item.completed', item: { type: 'agent_message', text: 'Added the usage limit page.' } },
  ])
  const gemini = turnAfter('gemini', [
    { type: 'message', role: 'assistant', content: 'Added the ' },
    { type: 'message', role: 'assistant', content: 'usage limit page.' },
    { type: 'result', status: 'success' },
  ])
  for (const turn of [codex, gemini]) {
    expect(turn).toMatchObject({ isLimited: false, error: null, message: 'Added the usage limit page.' })
  }
})
