import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { HOOK_CLIENTS, type HookClient } from '../../../src/core/agents/hook-table.ts'
import { HookedSession, sessionsIn } from '../../helpers/hooked-session.ts'
import { Scratch } from '../../helpers/scratch.ts'

function begin(client: HookClient = 'claude') {
  const project = new Scratch().project()
  const cards = () => project.board().cards.filter((card) => !card.deletedAt)
  return { project, cards, agent: new HookedSession(project, client) }
}

describe.each(HOOK_CLIENTS)('with %s', (client) => {
  test('the first edit makes a card that pulses, collects files and commits, and ends in Review', () => {
    const { project, agent, cards } = begin(client)
    agent.prompt('Could you add a cart total and commit it?')
    expect(cards()).toEqual([])
    agent.edit('src/cart.js')
    expect(cards()).toMatchObject([
      { title: 'Add a cart total', column: 'inprogress', capture: 'observed', claim: { session: 'one', client } },
    ])
    expect(sessionsIn(project)).toMatchObject([{ state: 'working', lastEdit: { file: 'src/cart.js' } }])
    const sha = agent.shell('./release.sh', () => project.commit('Sum the cart', { 'src/tax.js': '' }))
    agent.stop('The cart now has a total.')
    expect(cards()).toMatchObject([
      {
        origin: 'Could you add a cart total and commit it?',
        column: 'review',
        claim: null,
        files: ['src/cart.js', 'src/tax.js'],
        commits: [{ sha, subject: 'Sum the cart' }],
        writeups: [{ text: 'The cart now has a total.', draft: true }],
      },
    ])
  })

  test('an explicit add adopts the captured card, and the end of the turn leaves it alone', () => {
    const { agent, cards } = begin(client)
    agent.prompt('the totals look wrong on the checkout page')
    agent.edit('cart.js')
    agent.shell('pb add "Round prices" --start', () => agent.pb('add', 'Round prices', '--subtask', 'Test', '--start'))
    agent.stop()
    expect(cards()).toMatchObject([
      {
        title: 'Round prices',
        origin: 'the totals look wrong on the checkout page',
        column: 'inprogress',
        capture: null,
        files: ['cart.js'],
        subtasks: [{ text: 'Test' }],
      },
    ])
  })
})

test('a follow-up continues the card, and keeps the earlier draft in the notes', () => {
  const { agent, cards } = begin()
  agent.turn('Add a cart total', ['cart.js'], 'Added the total.')
  agent.prompt('now add tests for it')
  agent.edit('cart.test.js')
  expect(cards()).toMatchObject([{ column: 'inprogress' }])
  agent.stop('Tested.')
  expect(cards()).toMatchObject([
    {
      column: 'review',
      files: ['cart.js', 'cart.test.js'],
      notes: 'Added the total.',
      writeups: [{ text: 'Tested.' }],
    },
  ])
})

test('a substantive prompt continues on the same files, and starts a card on other files or after a commit', () => {
  const { project, agent, cards } = begin()
  agent.turn('Add a cart total', ['cart.js'])
  agent.turn('Handle empty carts gracefully', ['cart.js'])
  agent.turn('修复登录页面的跳转问题', ['login.js'])
  project.commit('The person commits')
  agent.turn('Remember the last user name', ['login.js'])
  expect(cards().map(({ title, commits }) => [title, commits])).toEqual([
    ['Add a cart total', []],
    ['修复登录页面的跳转问题', []],
    ['Remember the last user name', []],
  ])
})

test('the title comes from the last substantive prompt, and "commit it" adds to that card', () => {
  const { project, agent, cards } = begin()
  agent.turn('Add dark mode to the settings page', [])
  agent.turn('What would that touch?', [])
  agent.turn('yes, do it', ['theme.css'], 'Dark mode is in.')
  agent.prompt('commit it')
  agent.shell('git commit -q', () => project.commit('Add dark mode'))
  agent.stop('Committed.')
  expect(cards()).toMatchObject([
    {
      title: 'Add dark mode to the settings page',
      column: 'review',
      commits: [{ subject: 'Add dark mode' }],
      writeups: [{ text: 'Dark mode is in.' }],
    },
  ])
})

test('questions and machine-made prompts make no card, and their edits are told as unrecorded', () => {
  const { agent, cards } = begin()
  agent.turn('<task-notification>Agent "Review cart" finished</task-notification>', ['a.js'])
  agent.turn('Why is the login slow?', ['b.js'])
  expect(cards()).toEqual([])
  expect(agent.start('compact')).toContain('2 edited files on no card')
  agent.turn('fix it', ['login.js'])
  expect(cards()).toMatchObject([{ title: 'Why is the login slow' }])
})

test('starting another card takes over what was captured', () => {
  const { project, agent, cards } = begin()
  project.json(['add', 'Checkout totals'])
  agent.prompt('Add a cart total')
  agent.edit('cart.js')
  agent.shell('git commit', () => project.commit('Sum'))
  agent.pb('fly', '1', 'inprogress')
  agent.edit('tax.js')
  expect(cards()).toMatchObject([
    { num: 1, origin: 'Add a cart total', files: ['cart.js', 'tax.js'], commits: [{ subject: 'Sum' }] },
  ])
})

test('a plain add adopts only the same job, and a card for later stays apart', () => {
  const { agent, cards } = begin()
  agent.prompt('Add a cart total')
  agent.edit('cart.js')
  agent.pb('add', 'Upgrade the router')
  agent.pb('add', 'Cart total in euros', '--column', 'ideas')
  expect(agent.pb('add', 'Cart totals')).toMatchObject({ num: 1, capture: null, column: 'inprogress' })
  expect(cards()).toHaveLength(3)
})

test("an add for a new request does not take the last request's card", () => {
  const { agent, cards } = begin()
  agent.turn('Add a cart total', ['cart.js'])
  agent.prompt('Show the cart total in the header')
  agent.pb('add', 'Cart total', '--start')
  expect(cards()).toMatchObject([{ title: 'Add a cart total', column: 'review' }, { column: 'inprogress' }])
})

test('"do #1" works on that card, with no duplicate, and a mere mention is linked', () => {
  const { project, agent, cards } = begin()
  project.json(['add', 'Export orders'])
  agent.turn('do #1', ['export.js'], 'Exported.')
  agent.turn('Add an invoice download like #1', ['invoice.js'])
  expect(cards()).toMatchObject([
    { title: 'Export orders', column: 'review', files: ['export.js'], writeups: [{ draft: true }] },
    { files: ['invoice.js'], links: [{ num: 1 }] },
  ])
})

test('what follows a shipped card in the same turn still goes to it', () => {
  const { project, agent, cards } = begin()
  agent.prompt('Add a cart total')
  agent.pb('add', 'Cart total', '--start')
  agent.pb('fly', '1', 'done', '--writeup', 'Summed.')
  agent.edit('CHANGELOG.md')
  agent.shell('git commit', () => project.commit('Sum'))
  agent.stop('All done.')
  expect(cards()).toMatchObject([
    {
      column: 'done',
      origin: 'Add a cart total',
      files: ['CHANGELOG.md'],
      commits: [{ subject: 'Sum' }],
      writeups: [{ text: 'Summed.' }],
    },
  ])
})

test('a person adopts by editing or accepting, many cards at once, and Done is never reopened by a hook', () => {
  const { project, agent, cards } = begin()
  agent.prompt('Add a cart total')
  agent.edit('cart.js')
  expect(project.json(['update', '1', '--title', 'Totals']).capture).toBeNull()
  agent.stop()
  agent.turn('Add a login page', ['login.js'])
  project.json(['fly', '1,2', 'done'])
  agent.turn('make it blue', ['login.js'])
  expect(cards()).toMatchObject([
    { column: 'done', writeups: [{ draft: false }] },
    { column: 'done', capture: null, writeups: [{ draft: false }] },
    { column: 'review' },
  ])
})

test('a card that the person deletes is not made again in that turn', () => {
  const { project, agent, cards } = begin()
  agent.prompt('Add a cart total')
  agent.edit('cart.js')
  project.json(['delete', '1'])
  agent.edit('tax.js')
  agent.stop()
  expect(cards()).toEqual([])
})

test('with capture off only a card that the agent started collects files', () => {
  const { project, agent, cards } = begin()
  project.json(['config', 'capture', 'off'])
  agent.turn('Add a cart total', ['cart.js'])
  expect(cards()).toEqual([])
  agent.prompt('Add a login page')
  agent.edit('login.js')
  agent.pb('add', 'Login', '--start')
  agent.stop()
  expect(cards()).toMatchObject([{ column: 'inprogress', files: ['login.js'] }])
})

test('files written by a shell command count, and files outside the project do not', () => {
  const { project, agent, cards } = begin()
  project.write('old.js', '')
  agent.prompt('Add a cart total')
  agent.edit(path.join(project.scratch.home, 'plan.md'))
  agent.shell('npm test > test.log; sed -i s/a/b/ missing.js', () => project.write('test.log', ''))
  expect(cards()).toEqual([])
  agent.shell("cat > cart.js <<'END'\na > old.js\nEND", () => project.write('cart.js', ''))
  expect(cards()).toMatchObject([{ files: ['cart.js'] }])
})

test('no secret reaches any file', () => {
  const { project, agent, cards } = begin()
  const key = `ghp_${'a1B2'.repeat(9)}`
  agent.prompt(`Use ${key} for the deploy script`)
  agent.edit('deploy.sh')
  agent.deliver(agent.call('TodoWrite', { todos: [{ content: `Try ${key}`, status: 'pending' }] }).after)
  agent.shell('git commit', () => project.commit(`Add ${key}`))
  agent.deliver(agent.call('Bash', { command: `pb list; curl -H "token: ${key}"` }).before)
  agent.send('PermissionRequest', { tool_name: 'Bash', tool_input: { command: `echo ${key}` } })
  const stored = () =>
    [project.path('.pulseboard'), project.scratch.userFolder]
      .flatMap((folder) => fs.readdirSync(folder, { recursive: true, withFileTypes: true }))
      .filter((entry) => entry.isFile())
      .map((entry) => fs.readFileSync(path.join(entry.parentPath, entry.name), 'utf8'))
      .join()
  expect(stored()).not.toContain(key)
  agent.stop(`I used ${key}.`)
  expect(stored()).not.toContain(key)
  expect(cards()[0].title).toBe('Use [redacted] for the deploy script')
})

test('a worktree uses the main board, and `why` finds its files from anywhere', () => {
  const { project, cards } = begin()
  const tree = project.scratch.folder('tree')
  project.git('worktree', 'add', '-q', tree.root)
  const agent = new HookedSession(project, 'claude', { cwd: tree.root })
  agent.prompt('Add a cart total')
  agent.edit('src/cart.js')
  agent.shell('git commit', () => tree.commit('Sum', { 'src/cart.js': '' }))
  agent.stop('Summed the prices.')
  expect(cards()).toMatchObject([{ files: ['src/cart.js'], commits: [{ subject: 'Sum' }] }])
  expect(tree.pb(['why', './cart.js'], { cwd: tree.path('src') }).stdout).toMatch(/#1 Add a cart total[\s\S]*Summed/)
  for (const name of ['src/cart.js', 'cart.js', 'src']) expect(project.json(['why', name])).toMatchObject([{ num: 1 }])
  expect(project.json(['why', 'art.js'])).toEqual([])
})

test('a commit that git reports from another repository joins the card, but makes none', () => {
  const { agent, cards } = begin()
  const commit = (sha: string) =>
    agent.deliver(agent.call('Bash', { command: 'git -C lib commit -m Sum' }, { stdout: `[main ${sha}] Sum` }).after)
  agent.prompt('Add a cart total')
  commit('1111aaa')
  expect(cards()).toEqual([])
  agent.edit('cart.js')
  commit('2222bbb')
  expect(cards()[0].commits).toMatchObject([{ sha: '2222bbb', subject: 'Sum' }])
})
