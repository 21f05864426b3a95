import { describe, expect, test } from 'vitest'
import {
  CLIENT_NAMES,
  CLIENTS,
  type ClientName,
  connectClient,
  hold,
  runClient,
  SUBAGENT_MARK,
  startClient,
} from '../helpers/clients.ts'
import { converse } from '../helpers/conversation.ts'
import { sessionsIn } from '../helpers/hooked-session.ts'
import { Scratch } from '../helpers/scratch.ts'

const PATIENCE = { timeout: 60_000 }

function connected(client: ClientName) {
  const project = new Scratch().project()
  connectClient(client, project)
  return { project, cards: () => project.board().cards.filter((card) => !card.deletedAt) }
}

const timesIn = (text: string, part: string) => text.split(part).length - 1

describe.each(CLIENT_NAMES)('the real %s', (client) => {
  const { shell, write } = CLIENTS[client]

  test('gets a true board although it ignores pb, and a follow-up continues the card', async () => {
    const { project, cards } = connected(client)
    project.write('ship.sh', 'git add cart.js && git commit -q -m "Sum the cart"\n')
    const midway = hold(shell('sh ship.sh'))
    const script = [
      [{ text: 'Let me look.' }, write(project.path('cart.js'), 'total\n')],
      midway.step,
      'The cart has a total.',
    ]
    const running = await startClient(client, project, { prompt: 'Please add a cart total', script })
    await midway.reached
    await expect.poll(cards, PATIENCE).toMatchObject([{ title: 'Add a cart total', column: 'inprogress' }])
    expect(sessionsIn(project)).toMatchObject([{ client, state: 'working', id: cards()[0].claim.session }])
    midway.release()
    const { sessionId, lastSeen } = await running.finished

    expect(timesIn(lastSeen, 'This project has a live board')).toBe(1)
    expect(timesIn(lastSeen, 'No card is in progress')).toBe(1)
    expect(sessionsIn(project)).toEqual([])
    expect(cards()).toMatchObject([
      {
        origin: 'Please add a cart total',
        column: 'review',
        files: ['cart.js'],
        commits: [{ sha: project.git('rev-parse', 'HEAD'), subject: 'Sum the cart' }],
        writeups: [{ text: 'The cart has a total.', draft: true }],
      },
    ])

    project.json(['comment', '1', 'Mind the rounding'])
    const followUp = [write(project.path('cart.test.js'), 'test\n'), 'Tested.']
    const resumed = await runClient(client, project, { prompt: 'now test it', script: followUp, resume: sessionId })
    expect(resumed.lastSeen).toContain('Your card: #1 Add a cart total')
    expect(resumed.lastSeen).toContain('Mind the rounding')
    expect(cards()).toMatchObject([{ column: 'review', files: ['cart.js', 'cart.test.js'] }])
  })

  test('is given the card that the prompt names, and ships it with pb', async () => {
    const { project, cards } = connected(client)
    project.json(['add', 'Cart total', '--notes', 'Prices are in cents', '--subtask', 'Sum'])
    const writeup = client === 'gemini' ? "--writeup 'Sums `price`.\n'" : "--writeup-stdin <<'END'\nSums `price`.\nEND"
    const script = [
      shell('pb fly 1 inprogress'),
      write(project.path('cart.js'), 'total\n'),
      shell('git add cart.js && git commit -m "Sum the cart"'),
      shell(`pb fly 1 done --tick 1 ${writeup}`),
      'Shipped.',
    ]
    const { sessionId, requests, lastSeen } = await runClient(client, project, { prompt: 'do #1', script })
    expect(requests.find(({ lane }) => lane === 'main')?.text).toContain('Prices are in cents')
    expect(lastSeen).not.toContain('No card is in progress')
    expect(cards()).toMatchObject([
      {
        column: 'done',
        files: ['cart.js'],
        commits: [{ subject: 'Sum the cart' }],
        writeups: [{ text: 'Sums `price`.\n' }],
      },
    ])
    expect(cards()[0].history.filter(({ type }) => type === 'moved')).toMatchObject([
      { by: client, session: sessionId },
      { by: client, session: sessionId },
    ])
  })

  test('is asked once in strict mode, and its add adopts the captured card', async () => {
    const { project, cards } = connected(client)
    project.json(['config', 'strict', 'on'])
    const script = [
      write(project.path('cart.js'), 'total\n'),
      'Added.',
      shell('pb add "Sum prices" --start'),
      'Recorded.',
    ]
    const { lastSeen } = await runClient(client, project, { script })
    expect(timesIn(lastSeen, "This turn's work is only on #1")).toBe(1)
    expect(cards()).toMatchObject([{ title: 'Sum prices', capture: null, column: 'inprogress', files: ['cart.js'] }])
  })

  test('stops pulsing when it is killed', async () => {
    const { project } = connected(client)
    const midway = hold()
    const running = await startClient(client, project, { script: [shell('pb add "Cart total" --start'), midway.step] })
    await midway.reached
    expect(sessionsIn(project)).toMatchObject([{ id: project.board().cards[0].claim.session, pid: expect.any(Number) }])
    running.kill()
    await running.finished
    await expect.poll(() => sessionsIn(project), PATIENCE).toEqual([])
  })
})

test("Claude Code's subagents and tasks become subtasks, and a subagent's edit is recorded", async () => {
  const { project, cards } = connected('claude')
  const delegation = { description: 'Write the sum', prompt: `${SUBAGENT_MARK} write`, run_in_background: false }
  const main = [
    { tool: 'TaskCreate', input: { subject: 'Plan the total', description: 'Plan' } },
    { tool: 'TaskUpdate', input: { taskId: '1', status: 'completed' } },
    { tool: 'Agent', input: delegation },
    'Added.',
  ]
  const subagent = [CLIENTS.claude.write(project.path('sum.js'), 'sum\n'), 'Written.']
  await runClient('claude', project, { script: { main, subagent }, env: { CLAUDE_CODE_ENABLE_TODO_TOOLS: '1' } })
  expect(cards()).toMatchObject([{ column: 'review', files: ['sum.js'] }])
  expect(
    cards()[0]
      .subtasks.map(({ text, done }) => [text, done])
      .sort(),
  ).toEqual([
    ['Plan the total', true],
    ['Write the sum', true],
  ])
})

test("Codex's subagent is a subtask, and claims a card in its own name", async () => {
  const { project, cards } = connected('codex')
  const { shell, write } = CLIENTS.codex
  const collaboration = (tool: string, input: object) => ({ tool, namespace: 'collaboration', input })
  const main = [
    shell('pb add "Cart total" --start'),
    collaboration('spawn_agent', { task_name: 'write_the_sum', message: 'Write it', fork_turns: 'none' }),
    collaboration('wait_agent', {}),
  ]
  const subagent = [shell('pb add "Sum" --start'), write('sum.js', 'sum\n')]
  // Its task does not come as a user's message, so the mock cannot tell the two conversations apart.
  const step = ({ text }) => (text.includes('Add a cart total') ? main : subagent).shift() ?? 'Done.'
  const { sessionId } = await runClient('codex', project, { script: Array(8).fill(step) })
  expect(cards()).toMatchObject([
    { claim: { session: sessionId }, files: [], subtasks: [{ text: 'Write the sum', done: true }] },
    { claim: { session: expect.stringContaining(`${sessionId}/`) }, files: ['sum.js'] },
  ])
})

test('Claude Code is told its card again after /compact and /clear, and a usage limit needs the person', async () => {
  const { project, cards } = connected('claude')
  const script = [CLIENTS.claude.shell('pb add "Cart total" --start'), 'Started.', 'Summary.', 'On it.', 'Still on it.']
  const claude = await converse(project, [...script, CLIENTS.claude.usageLimit()])
  expect(await claude.say('Add a cart total')).not.toContain('Your card')
  const first = cards()[0].claim.session
  for (const command of ['/compact', '/clear']) {
    await claude.say(command)
    expect(await claude.say('continue')).toContain('Your card: #1 Cart total')
  }
  const { session } = cards()[0].claim
  expect(session).not.toBe(first)
  await claude.say('continue')
  await expect.poll(() => sessionsIn(project), PATIENCE).toMatchObject([{ id: session, need: { kind: 'limit' } }])
  await claude.end()
})
