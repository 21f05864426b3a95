import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { HOOK_CLIENTS, type HookClient } from '../../../src/core/agents/hook-table.ts'
import { HookedSession } from '../../helpers/hooked-session.ts'
import { Scratch } from '../../helpers/scratch.ts'

function begin(client: HookClient = 'claude') {
  const project = new Scratch().project()
  return { project, agent: new HookedSession(project, client, { pid: process.pid }) }
}

test('startup, resume, compact and clear each name the claimed card', () => {
  const { project, agent } = begin()
  project.json(['add', 'Export orders'])
  project.json(['add', 'Rework search', '--start'], { session: 'other' })
  expect(agent.start()).toMatch(/no card[\s\S]*#2 Rework search[\s\S]*Next: #1 Export orders[\s\S]*--writeup-stdin <</)
  agent.pb('add', 'Cart total', '--subtask', 'Sum prices', '--start')
  for (const source of ['resume', 'compact'])
    expect(agent.start(source)).toMatch(/Your card: #3 Cart total.*Sum prices/)

  agent.send('SessionEnd', { reason: 'clear' })
  const cleared = new HookedSession(project, 'claude', { id: 'two', pid: process.pid })
  expect(cleared.start('clear')).toContain('Your card: #3 Cart total')
  expect(cleared.pb('fly', '3', 'done', '--tick', '1').column).toBe('done')
})

test('the brief tells of cards that an outside edit dropped', () => {
  const { project, agent } = begin()
  project.json(['add', 'Export orders'])
  fs.writeFileSync(project.boardFile, JSON.stringify({ ...project.board(), cards: [] }))
  expect(agent.start()).toContain('An outside edit removed 1 card')
})

test("a prompt gets nothing, until the person changes the session's card, and then once", () => {
  const { project, agent } = begin()
  agent.start()
  agent.pb('add', 'Cart total', '--start')
  project.json(['add', 'Unrelated'])
  agent.pb('comment', '1', 'My own remark')
  expect(agent.prompt('Round the prices')).toBe('')
  project.json(['comment', '1', 'Use cents'])
  project.json(['update', '1', '--title', 'Cart sum'])
  project.json(['fly', '1', 'blocked'])
  expect(agent.prompt('go on')).toMatch(
    /commented: "Use cents"[\s\S]*title \(now "Cart sum"\)[\s\S]*moved it to blocked/,
  )
  expect(agent.prompt('go on')).toBe('')
})

test('the cards that a prompt names are supplied', () => {
  const { project, agent } = begin()
  project.json(['add', 'Export orders', '--notes', 'As CSV', '--subtask', 'Endpoint'])
  project.json(['add', 'Dark mode'])
  expect(agent.prompt('do #2 and #1')).toMatch(
    /#2 Dark mode \(task\)\n#1 Export orders.*\nNotes: As CSV\n\[ \] 1 Endpoint/,
  )
  expect(agent.prompt('see PR #1 and #99')).toBe('')
})

describe.each(HOOK_CLIENTS)('with %s', (client) => {
  test('an edit with no card is nudged once, and never blocked', () => {
    const { project, agent } = begin(client)
    const edit = (file: string) => {
      const { before, after } = agent.editCall(file)
      return [before, after].map((input) => project.pb(['hook', client], { input }).stdout).join('')
    }
    agent.prompt('Add a cart total')
    expect(JSON.parse(edit('cart.js'))).toEqual({
      hookSpecificOutput: {
        hookEventName: expect.stringMatching(/Tool/),
        additionalContext: expect.stringContaining('pb add'),
      },
    })
    agent.stop()
    agent.prompt('Add a login page')
    expect(edit('login.js')).toBe('')
  })

  test('strict mode asks once in the turn, and the draft is the real closing message', () => {
    const { project, agent } = begin(client)
    project.json(['config', 'strict', 'on'])
    expect(agent.turn('What is a cart?', [])).toBe('')
    const request = agent.turn('Add a cart total', ['cart.js'], 'Added the total.')
    expect(request).toContain('pb fly 1 done')
    if (client === 'gemini') agent.prompt(request)
    expect(agent.stop('I will not.', { stop_hook_active: true })).toBe('')
    expect(agent.stop('Again.')).toBe('')
    expect(project.board().cards).toMatchObject([{ column: 'review', writeups: [{ text: 'Added the total.' }] }])
  })
})

test('an agent with a card is not nudged, and strict mode has nothing to ask', () => {
  const { project, agent } = begin()
  project.json(['config', 'strict', 'on'])
  agent.prompt('Add a cart total')
  agent.pb('add', 'Cart total', '--start')
  expect(agent.deliver(agent.editCall('cart.js').before)).toBe('')
  agent.edit('cart.js')
  expect(agent.stop()).toBe('')
})
