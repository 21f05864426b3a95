import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { expect, test, vi } from 'vitest'
import { callerOfTool } from '../../../src/services/agents/caller.ts'
import { perform } from '../../../src/services/operations/index.ts'
import { HookedSession, sessionsIn } from '../../helpers/hooked-session.ts'
import { Scratch } from '../../helpers/scratch.ts'

function working(mode = 'subtask') {
  const project = new Scratch().project()
  project.json(['config', 'subagents', mode])
  const agent = new HookedSession(project)
  agent.prompt('Add a cart total')
  return { project, agent, cards: () => project.board().cards, session: () => sessionsIn(project)[0] }
}

function delegate(agent: HookedSession, id: string, description: string, role = 'general-purpose') {
  const fields = { agent_id: id, agent_type: role }
  agent.deliver(agent.call('Agent', { description, subagent_type: role }).before)
  agent.send('SubagentStart', fields)
  return { fields, finish: () => agent.send('SubagentStop', { ...fields, last_assistant_message: 'Looks right.' }) }
}

test('a subagent is a subtask, ticked when it ends, even if it began before the card; explorers are not', () => {
  const { agent, cards } = working()
  const reviewer = delegate(agent, 'a1', 'Review cart')
  delegate(agent, 'a2', 'Find the cart', 'Explore').finish()
  agent.edit('cart.js', reviewer.fields)
  agent.stop('Waiting.', { background_tasks: [{ id: 'a1', type: 'subagent', status: 'running' }] })
  expect(cards()).toMatchObject([
    { column: 'inprogress', subtasks: [{ text: 'Review cart', kind: 'subagent', done: false }] },
  ])
  reviewer.finish()
  reviewer.finish()
  agent.turn('<task-notification>finished</task-notification>', [], 'Reviewed and added.')
  expect(cards()).toMatchObject([
    { column: 'review', files: ['cart.js'], subtasks: [{ done: true }], writeups: [{ text: 'Reviewed and added.' }] },
  ])
})

test('with subagents off, only their files are recorded', () => {
  const { agent, cards } = working('off')
  agent.edit('cart.js', delegate(agent, 'a1', 'Write cart').fields)
  expect(cards()).toMatchObject([{ files: ['cart.js'], subtasks: [] }])
})

test('in collab mode a subagent pulses on its own card under the epic, until it ends or is killed', () => {
  const { project, agent, cards } = working('collab')
  project.json(['add', 'Checkout epic'])
  project.json(['config', 'subagentEpic', '1'])
  const writer = delegate(agent, 'a1', 'Write the sum')
  delegate(agent, 'a2', 'Write the docs')
  agent.edit('sum.js', writer.fields)
  expect(sessionsIn(project).map(({ id }) => id)).toEqual(['one', 'one/a1', 'one/a2'])
  writer.finish()
  agent.stop()
  expect(sessionsIn(project)).toHaveLength(1)
  expect(cards().slice(1)).toMatchObject([
    {
      title: 'Write the sum',
      column: 'review',
      files: ['sum.js'],
      links: [{ num: 1 }],
      writeups: [{ text: 'Looks right.' }],
    },
    { title: 'Write the docs', column: 'review', writeups: [] },
  ])
})

test("the client's tasks become subtasks, in whatever order their hooks arrive", () => {
  const { agent, cards } = working()
  const create = (id: string, subject: string) => agent.call('TaskCreate', { subject }, { task: { id } }).after
  const update = (taskId: string, status: string) => agent.call('TaskUpdate', { taskId, status }).after
  const hooks = [
    update('1', 'completed'),
    create('1', 'Sum'),
    update('1', 'in_progress'),
    create('2', 'Test'),
    create('3', 'Drop'),
  ]
  for (const payload of hooks) agent.deliver(payload)
  agent.edit('cart.js')
  agent.deliver(update('3', 'deleted'))
  expect(cards()[0].subtasks).toMatchObject([
    { text: 'Sum', done: true, kind: 'client-task' },
    { text: 'Test', done: false },
  ])
})

test.each([
  ['claude', 'TodoWrite', 'todos', 'content'],
  ['codex', 'update_plan', 'plan', 'step'],
  ['gemini', 'write_todos', 'todos', 'description'],
] as const)("%s's whole task list is mirrored", (client, tool, list, text) => {
  const project = new Scratch().project()
  const agent = new HookedSession(project, client)
  const write = (tasks: Record<string, string>) => {
    const items = Object.entries(tasks).map(([name, status]) => ({ [text]: name, status }))
    agent.deliver(agent.call(tool, { [list]: items }).after)
  }
  agent.prompt('Add a cart total')
  agent.edit('cart.js')
  write({ Sum: 'in_progress', Guess: 'pending' })
  write({ Sum: 'completed', Test: 'pending' })
  expect(project.board().cards[0].subtasks).toMatchObject([
    { text: 'Sum', done: true },
    { text: 'Test', done: false },
  ])
})

test('a permission prompt, a question or a limit needs the person once; idleness does not; activity clears it', () => {
  const { agent, session } = working()
  agent.send('PermissionRequest', { tool_name: 'Bash', tool_input: { command: 'npm publish' } })
  const { need } = session()
  expect(need).toMatchObject({ kind: 'permission', message: 'Bash: npm publish' })
  agent.send('Notification', { notification_type: 'permission_prompt', message: 'Claude needs your permission' })
  agent.deliver(agent.call('Read', {}, {}, { agent_id: 'a1' }).after)
  expect(session()).toMatchObject({ state: 'needs-you', need })
  agent.deliver(agent.call('WebFetch', {}).after)
  expect(session()).toMatchObject({ state: 'working', need: null })

  agent.deliver(agent.call('AskUserQuestion', { questions: [{ question: 'Which currency?' }] }).before)
  expect(session().need).toMatchObject({ kind: 'question', message: 'Which currency?' })
  agent.stop()
  agent.send('Notification', { notification_type: 'idle_prompt', message: 'Waiting' })
  expect(session()).toMatchObject({ state: 'idle', need: null })

  agent.send('StopFailure', { error: 'rate_limit', last_assistant_message: 'Resets at 2pm' })
  expect(session().need).toMatchObject({ kind: 'limit' })
  agent.prompt('continue')
  expect(session()).toMatchObject({ state: 'working', need: null })
})

test('a killed session stops pulsing with no hook, and the next session sends its captured card to Review', async () => {
  const project = new Scratch().project()
  const client = spawn(process.execPath, ['-e', 'process.stdin.resume()'])
  const agent = new HookedSession(project, 'claude', { pid: client.pid })
  agent.prompt('Add a cart total')
  agent.edit('cart.js')
  expect(sessionsIn(project)).toHaveLength(1)
  client.kill('SIGKILL')
  await once(client, 'exit')
  expect(sessionsIn(project)).toEqual([])
  expect(new HookedSession(project, 'codex', { id: 'two' }).start()).toContain('1 captured card in review')
})

test("Gemini's shell commands, which have no session id, are told apart by the hooks before them", () => {
  const project = new Scratch().project()
  const agents = ['first', 'second'].map((id) => new HookedSession(project, 'gemini', { id }))
  for (const agent of agents) {
    agent.deliver(agent.call('run_shell_command', { command: `pb --json add "The ${agent.id} job" --start` }).before)
  }
  for (const agent of agents) expect(agent.pb('add', `The ${agent.id} job`, '--start').claim.session).toBe(agent.id)
})

test("a subagent's command claims in its own name, beside its parent", () => {
  const { agent } = working('off')
  const add = (title: string, fields = {}) =>
    agent.shell(`pb --json add '${title}' --start`, () => agent.pb('add', title, '--start'), fields).claim.session
  expect(add('Docs', delegate(agent, 'a1', 'Write docs').fields)).toBe('one/a1')
  expect(add('Cart')).toBe('one')
})

test('an MCP call with a stale session id goes to the session whose hook announced it', async () => {
  const { project, agent } = working()
  vi.stubEnv('PULSEBOARD_HOME', project.scratch.userFolder)
  const input = { title: 'Cart', start: true }
  const { id, before } = agent.call('mcp__pulseboard__add', input)
  agent.deliver(before)
  const call = { clientName: 'claude-code', meta: { 'claudecode/toolUseId': id }, input, fallbackSession: 'server' }
  const context = { cwd: project.root, ...callerOfTool(call, { CLAUDE_CODE_SESSION_ID: 'before-clear' }) }
  expect((await perform('card.add', input, context)).card.claim?.session).toBe('one')
  vi.unstubAllEnvs()
})
