import fs from 'node:fs'
import { expect, test, vi } from 'vitest'
import { HOOK_CLIENTS } from '../../../src/core/agents/hook-table.ts'
import { boardlessFolders, dismissBoardlessFolder } from '../../../src/services/agents/boardless-folders.ts'
import { withLock } from '../../../src/services/storage/lock.ts'
import { HookedSession, sessionsIn } from '../../helpers/hooked-session.ts'
import { Scratch } from '../../helpers/scratch.ts'

const SILENT = { status: 0, stdout: '', stderr: '' }

function begin() {
  const project = new Scratch().project()
  return { project, agent: new HookedSession(project), cards: () => project.board().cards }
}

test('junk on stdin is passed over in silence, and a usage error exits 0 too', () => {
  const { project } = begin()
  const shapes = ['PreToolUse', 'PostToolUse', 'AfterTool', 'Stop'].map((event) =>
    JSON.stringify({ hook_event_name: event, session_id: '../x', tool_name: 'Write', tool_input: [7], cwd: 3 }),
  )
  const junk = ['', 'null', '[1]', '{"session_id":', Buffer.from([0xff, 0, 0xfe]), ...shapes]
  for (const [index, input] of junk.entries()) {
    expect(project.pb(['hook', HOOK_CLIENTS[index % 3]], { input })).toEqual(SILENT)
  }
  for (const args of [[], ['cursor'], ['claude', '--nope']]) expect(project.pb(['hook', ...args]).status).toBe(0)
  expect(project.board().cards).toEqual([])
})

test('50 MB in a prompt, an edit or of junk is no trouble', () => {
  const { project, agent, cards } = begin()
  const huge = 'log line\n'.repeat((50 * 2 ** 20) / 9)
  expect(project.pb(['hook', 'claude'], { input: huge })).toEqual(SILENT)
  agent.prompt(`Fix the import crash\n${huge}`)
  agent.deliver(agent.call('Write', { file_path: project.path('import.js'), content: huge }).after)
  expect(cards()).toMatchObject([{ title: 'Fix the import crash', files: ['import.js'] }])
  expect(cards()[0].origin.length).toBeLessThanOrEqual(8_000)
})

test('a corrupt board is left as it is, and gets the work once it is mended', () => {
  const { project, agent, cards } = begin()
  const sound = fs.readFileSync(project.boardFile)
  fs.writeFileSync(project.boardFile, '{"cards": [')
  expect(agent.start() + agent.turn('Add a cart total', ['cart.js'], 'Added.')).toBe('')
  expect(fs.readFileSync(project.boardFile, 'utf8')).toBe('{"cards": [')
  fs.writeFileSync(project.boardFile, sound)
  agent.prompt('thanks')
  expect(cards()).toMatchObject([{ title: 'Add a cart total', column: 'review', writeups: [{ text: 'Added.' }] }])
})

test('under a held lock the brief still comes, and nothing is lost', async () => {
  const { project, agent, cards } = begin()
  await withLock(project.path('.pulseboard', 'board.lock'), () => {
    expect(agent.start()).toContain('pb add')
    agent.turn('Add a cart total', ['cart.js'])
    agent.turn('Add a login page', ['login.js'])
  })
  expect(cards()).toEqual([])
  agent.send('SessionEnd')
  expect(cards()).toMatchObject([
    { column: 'review', files: ['cart.js'] },
    { column: 'review', files: ['login.js'] },
  ])
})

test('an edit whose hook was lost is recovered from the transcript, and a denied one is not', () => {
  const { agent, cards } = begin()
  agent.prompt('Add a cart total')
  agent.logWrite('cart.js')
  agent.logWrite('secret.js', { failed: true })
  agent.stop('Added.')
  agent.prompt('Add a login page')
  agent.logWrite('login.js')
  agent.stop()
  expect(cards()).toMatchObject([
    { files: ['cart.js'], column: 'review', writeups: [{ text: 'Added.' }] },
    { files: ['login.js'] },
  ])
})

test('a commit whose hook was lost is found at the stop, and one between commands is not taken', () => {
  const { project, agent, cards } = begin()
  agent.prompt('Add a cart total')
  agent.edit('cart.js')
  project.commit("The person's own")
  agent.deliver(agent.call('Bash', { command: 'make release' }).before)
  project.commit('Release')
  agent.stop()
  expect(cards()[0].commits).toMatchObject([{ subject: 'Release' }])
})

test('a file that a command wrote is found at the stop, although its hook was lost', () => {
  const { project, agent, cards } = begin()
  agent.prompt('Add a cart total')
  agent.deliver(agent.call('Bash', { command: 'echo total >> "my cart.js"' }).before)
  project.write('my cart.js', 'total')
  agent.stop()
  expect(cards()).toMatchObject([{ column: 'review', files: ['my cart.js'] }])
})

test('hooks that come late or twice neither wake the session nor make another card', () => {
  const { project, agent, cards } = begin()
  agent.prompt('Add a cart total')
  const [first, second] = ['cart.js', 'tax.js'].map((file) => agent.editCall(file).after)
  agent.stop('Added.')
  agent.deliver(first)
  expect(sessionsIn(project)).toMatchObject([{ state: 'idle' }])
  const { rev } = project.board()
  agent.deliver(first)
  agent.stop('Added.')
  agent.prompt('Add a login page')
  agent.deliver(first)
  expect(project.board().rev).toBe(rev)
  agent.deliver(second)
  expect(cards()).toMatchObject([{ column: 'review', files: ['cart.js', 'tax.js'], writeups: [{ text: 'Added.' }] }])
})

test('edits that race make one card with every file', async () => {
  const { project, agent, cards } = begin()
  agent.prompt('Add a cart total')
  const files = ['a.js', 'b.js', 'c.js', 'd.js', 'e.js']
  await Promise.all(
    files.map((file) => project.start(['hook', 'claude'], { input: agent.editCall(file).after }).finished),
  )
  expect(cards().map((card) => card.files.toSorted())).toEqual([files])
})

test('a folder with no board is left untouched, and is offered until it is dismissed or has one', async () => {
  const scratch = new Scratch()
  vi.stubEnv('PULSEBOARD_HOME', scratch.userFolder)
  const [shop, blog] = ['shop', 'blog'].map((name) => scratch.repository(name))
  for (const folder of [shop, blog]) {
    const agent = new HookedSession(folder)
    expect(agent.start() + agent.turn('Add a cart total', ['cart.js'])).toBe('')
    expect(fs.readdirSync(folder.root)).toEqual(['.git', 'README.md'])
  }
  expect(boardlessFolders().map(({ root }) => root)).toEqual([blog.root, shop.root])
  await dismissBoardlessFolder(blog.root)
  new HookedSession(blog).start()
  shop.json(['init'])
  expect(boardlessFolders()).toEqual([])
  vi.unstubAllEnvs()
})

test('PULSEBOARD_NO_HOOKS turns every hook off', () => {
  const { project, agent } = begin()
  const input = agent.payload('SessionStart')
  expect(project.pb(['hook', 'claude'], { input, env: { PULSEBOARD_NO_HOOKS: '1' } })).toEqual(SILENT)
  expect(sessionsIn(project)).toEqual([])
})
