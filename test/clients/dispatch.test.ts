import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { installClient } from '../helpers/clients/install.ts'
import { CLIENT_NAMES, CLIENTS, type ClientName, connectClient, hold, startClient } from '../helpers/clients.ts'
import { Dispatching, until } from '../helpers/dispatching.ts'
import type { Script, Step } from '../helpers/mock-model.ts'
import { PB } from '../helpers/scratch.ts'

const { claude, codex, gemini } = CLIENTS
/** Claude Code reports its usage windows only to a subscriber. */
const SUBSCRIBER = { ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: 'dummy' }

/** With the clients' hooks installed, as a user has them. */
function benchWith(...clients: ClientName[]) {
  const bench = new Dispatching().configure({
    enabled: 'on',
    concurrency: 1,
    geminiArguments: ['-m', 'gemini-2.5-pro'],
  })
  for (const client of clients) connectClient(client, bench.project)
  return bench.configure({ codexArguments: ['--dangerously-bypass-hook-trust'] })
}

/** The dispatcher itself runs without a network, and so do the clients that it starts. */
function startDispatcher({ project }: Dispatching, script: Step[] | Script) {
  const PATH = [...CLIENT_NAMES.map(installClient), project.scratch.env.PATH].join(path.delimiter)
  const env = { ...claude.env, ...codex.env, ...gemini.env, ...SUBSCRIBER, GEMINI_CLI_TRUST_WORKSPACE: undefined, PATH }
  return startClient('claude', project, { command: ['node', PB, 'dispatch', '--once', '--json'], env, script })
}

async function dispatch(bench: Dispatching, script: Step[] | Script) {
  const { stdout, stderr, requests } = await (await startDispatcher(bench, script)).finished
  expect(stderr).toBe('')
  return { ...JSON.parse(stdout), requests }
}

const reasonsOf = ({ runs }) => runs.map(({ num, client, ending }) => `#${num} ${client} ${ending.reason}`)

function processesIn(folder: string) {
  return fs.readdirSync('/proc').filter((pid) => {
    try {
      return /^\d+$/.test(pid) && fs.readlinkSync(`/proc/${pid}/cwd`).startsWith(folder)
    } catch {
      return false
    }
  })
}

test('three clients work off a diamond, through a hang, a failing check, a usage limit and a killed dispatcher', async () => {
  const bench = benchWith(...CLIENT_NAMES).configure({ silenceMinutes: 0.25 })
  const { project } = bench
  bench.add('Price list', undefined, '--check', 'grep -q 42 price.txt')
  bench.add('Cart', undefined, '--after', '1', '--subtask', 'Write it', '--check', 'cat price.txt cart.txt')
  bench.add('Tax', undefined, '--after', '1', '--check', 'cat price.txt tax.txt')
  bench.add('Receipt', undefined, '--after', '2', '--after', '3', '--check', 'cat cart.txt tax.txt receipt.txt')
  bench.queue(1, 2)
  bench.queue(4, '--client', 'codex')

  const first = await dispatch(bench, [
    hold().step,
    claude.write('price.txt', '41\n'),
    claude.shell('pb comment 1 "Nearly there"'),
    'Priced it.',
    claude.shell('rm price.txt'),
    claude.write('price.txt', '42\n'),
    'Fixed the price.',
    claude.usageLimit(),
  ])
  expect(reasonsOf(first)).toEqual(['#1 claude passed', '#2 claude limit'])
  expect(first.requests[1].text).toContain('The agent printed nothing')
  expect(first.requests[4].text).toContain('The check `grep -q 42 price.txt` failed')
  expect(bench.card(1)).toMatchObject({
    writeup: expect.stringMatching(/^Fixed the price/),
    comments: [{ text: 'Nearly there' }],
  })
  expect(first.runs[0].tokens).toBeGreaterThan(0)
  expect(Date.parse(bench.do('status').quota[0].pausedUntil)).toBeGreaterThan(Date.now() + 50 * 60_000)

  bench.configure({ fallbacks: 'codex', silenceMinutes: 15 }).queue(3, '--client', 'gemini')
  const midTurn = hold()
  const doomed = await startDispatcher(bench, [
    codex.write('cart.txt', 'cart\n'),
    codex.shell('PATH=$PATH:~/.local/bin; pb subtask done 2 1; pb fly 2 done --force'),
    'Added the cart.',
    gemini.write('tax.txt', 'tax\n'),
    gemini.shell('cat price.txt tax.txt'),
    'Added the tax.',
    codex.write('receipt.txt', 'receipt\n'),
    midTurn.step,
  ])
  await Promise.race([midTurn.reached, doomed.finished])
  const { worktree } = bench.entry(4)
  const orphans = processesIn(worktree)
  doomed.child.kill('SIGKILL')
  await until(() => doomed.child.signalCode)
  const afterShell = (await doomed.finished).requests[2].text
  expect(orphans).not.toEqual([])
  expect(afterShell.split('pb fly 2 done').at(-1).slice(0, 1000)).toContain('The dispatcher holds #2')

  const last = await dispatch(bench, ['The receipt was written already.'])
  expect(reasonsOf(last)).toEqual(['#4 codex interrupted', '#4 codex passed'])
  expect(processesIn(project.scratch.userFolder)).toEqual([])
  expect(bench.card(2).subtasks).toMatchObject([{ done: true }])
  expect(bench.card(3).writeup).toMatch(/^Added the tax.\n\nOn the branch [^\n]*$/)
  expect(project.json(['list']).map(({ column }) => column)).toEqual(Array(4).fill('review'))
  expect(project.git('status', '--short')).toBe('')
  for (const num of [1, 2, 3, 4]) bench.do('merge', num)
  expect(project.git('ls-files').split('\n')).toEqual(['README.md', 'cart.txt', 'price.txt', 'receipt.txt', 'tax.txt'])
  expect(bench.worktrees()).toBe(0)
})

test.each(['claude', 'gemini'] as const)(
  '%s is denied what it was not granted, and exit 0 does not pass the card',
  async (client) => {
    const bench = benchWith(client).configure({ client, retries: 0 })
    const outside = bench.project.path('outside.txt')
    bench.queue(bench.add('Overreach'))
    const { shell, write } = CLIENTS[client]
    const summary = await dispatch(bench, [
      shell(`node -e "fs.writeFileSync('ran.txt', '')"`),
      write(outside, 'x'),
      'All done.',
    ])
    expect(reasonsOf(summary), bench.do('log', 1).text).toEqual([`#1 ${client} denied`])
    expect(fs.existsSync(outside)).toBe(false)
  },
)

test.each(['codex', 'gemini'] as const)("%s's usage limit requeues the card and pauses the client", async (client) => {
  const bench = benchWith(client).configure({ client })
  bench.queue(bench.add('Limited'))
  const summary = await dispatch(bench, [CLIENTS[client].usageLimit()])
  expect(reasonsOf(summary), bench.do('log', 1).text).toEqual([`#1 ${client} limit`])
  expect(bench.entry(1)).toMatchObject({ wait: 'quota', failures: 0 })
})

test("Codex's usage windows are read from its log, and keep the next card from starting", async () => {
  const bench = benchWith('codex').configure({ client: 'codex' })
  bench.queue(bench.add('First'), bench.add('Second'))
  const headers = {
    'x-codex-primary-used-percent': '95',
    'x-codex-primary-window-minutes': '300',
    'x-codex-primary-reset-at': String(Math.floor(Date.now() / 1000) + 3600),
  }
  const summary = await dispatch(bench, { main: [codex.write('first.txt', 'x\n')], headers })
  expect(summary).toMatchObject({ passed: [1], queued: [{ num: 2, wait: 'quota' }] })
  expect(bench.do('status').quota).toMatchObject([{ client: 'codex', windows: [{ minutes: 300, usedPercent: 95 }] }])
})

test.each(['codex', 'gemini'] as const)('%s is ended in mid-turn at its token budget', async (client) => {
  const bench = benchWith(client).configure({ client, runTokens: 10, silenceMinutes: 1, retries: 0 })
  bench.queue(bench.add('Greedy'))
  const summary = await dispatch(bench, [CLIENTS[client].write('first.txt', 'x\n'), hold().step])
  expect(reasonsOf(summary)).toEqual([`#1 ${client} token-budget`])
})
