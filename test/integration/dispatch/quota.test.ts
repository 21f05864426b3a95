import { expect, test } from 'vitest'
import { type Act, Dispatching, until } from '../../helpers/dispatching.ts'

const inSeconds = (seconds: number) => Math.ceil(Date.now() / 1000) + seconds

const windows = (status: string, utilization: number, resetsAt: number): Act => [
  'say',
  {
    type: 'rate_limit_event',
    rate_limit_info: { status, resetsAt, unifiedWindows: { five_hour: { utilization, resetsAt } } },
  },
]
const LIMIT: Act[] = [
  ['say', { type: 'result', subtype: 'success', is_error: true, api_error_status: 429 }],
  ['exit', 1],
]
const uses = (tokens: number): Act => [
  'say',
  { type: 'assistant', message: { id: 'one', content: [], usage: { input_tokens: tokens } } },
]

test('a limit requeues without a failure, and another permitted client carries on', () => {
  const bench = new Dispatching().imitate('claude').scripted({ client: 'claude', retries: 0 })
  const resetsAt = inSeconds(3600)
  bench.queue(bench.add('Limited', [[['write', 'half.txt'], windows('rejected', 1, resetsAt), ...LIMIT], [['write']]]))
  expect(bench.once()).toMatchObject({ requeued: [1], queued: [{ num: 1, wait: 'quota' }] })
  const { quota, queue } = bench.do('status')
  expect(quota).toMatchObject([
    { client: 'claude', pausedUntil: new Date(resetsAt * 1000).toISOString(), windows: [{ usedPercent: 100 }] },
  ])
  expect([queue[0].failures, bench.card(1).column]).toEqual([0, 'task'])
  expect(bench.configure({ fallbacks: 'command' }).once().runs).toMatchObject([
    { client: 'command', ending: { reason: 'passed' } },
  ])
  expect(bench.card(1).files).toEqual(['half.txt', 'card-1.txt'])
})

test('nothing starts near a limit, and work resumes by itself at the reset', async () => {
  const bench = new Dispatching().imitate('claude').configure({ enabled: 'on', concurrency: 1, scanMinutes: 0.01 })
  const resetsAt = inSeconds(6)
  bench.queue(bench.add('First', [[windows('allowed', 0.93, resetsAt), ['write']]]), bench.add('Second'))
  const { child, finished } = bench.project.start(['dispatch'])
  const { at } = await until(() => bench.starts(2)[0]).finally(() => child.kill())
  await finished
  expect(at).toBeGreaterThanOrEqual(resetsAt * 1000)
})

test('with resuming off, a limit blocks the card', () => {
  const bench = new Dispatching().scripted({ resumeAfterLimit: 'off' })
  bench.queue(bench.add('Limited', [[['exit', 75]]]))
  expect(bench.once().runs[0].ending.reason).toBe('limit-no-resume')
})

test("a run is ended at its token budget, and nothing starts once the day's is used", () => {
  const bench = new Dispatching()
    .imitate('claude')
    .configure({ enabled: 'on', concurrency: 1, runTokens: '1,000', dayTokens: 1500 })
  bench.queue(
    bench.add('Greedy', [[uses(1200), uses(1200), ['hang']]]),
    bench.add('Modest', [[uses(400), ['hang']]]),
    bench.add('Tomorrow'),
  )
  const { runs, hold } = bench.once()
  expect(runs).toMatchObject([
    { tokens: 1200, ending: { reason: 'token-budget' } },
    { ending: { reason: 'day-budget' } },
  ])
  expect([hold, bench.do('status').spent.tokens, bench.starts(3)]).toEqual(['day-budget', 1600, []])
})

test('a wrong setting is refused by name, and changes nothing', () => {
  const bench = new Dispatching()
  for (const [name, value] of [
    ['concurrency', '0'],
    ['quietHours', '25-3'],
    ['client', 'command'],
    ['allow', 'x), Bash(*'],
    ['colour', 'red'],
  ]) {
    expect(bench.project.pb(['dispatch', 'config', name, value]).stderr).toMatch(
      new RegExp(`${name}|No command|The settings are`),
    )
  }
  expect(bench.do('config')).toMatchObject({
    enabled: false,
    concurrency: 2,
    quietHours: null,
    client: 'claude',
    allow: [],
  })
})
