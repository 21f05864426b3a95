import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { LiveHub } from '../../src/services/live/hub.ts'
import { CLIENTS, type ClientName, connectClient, hold } from '../helpers/clients.ts'
import type { Step } from '../helpers/mock-model.ts'
import { type Project, Scratch } from '../helpers/scratch.ts'
import { openTerminal } from '../helpers/terminal.ts'

/** A connected client at a terminal, and its session as the tray sees it. */
async function watch(client: ClientName, project: Project, flags: string[], script: Step[]) {
  process.env.PULSEBOARD_HOME = project.scratch.userFolder
  const hub = await LiveHub.open()
  const terminal = await openTerminal(client, project, flags, script)
  onTestFinished(async () => {
    await Promise.all([terminal.close(), hub.close()])
  })
  const session = () => hub.projects()[0].sessions[0]
  const becomes = (expected: object) => expect.poll(session, { timeout: 60_000 }).toMatchObject(expected)
  return { terminal, becomes }
}

test('interactive Claude Code needs you only while it waits, and is briefed after /compact and /clear', async () => {
  const project = new Scratch().project()
  connectClient('claude', project)
  const { shell } = CLIENTS.claude
  const options = ['Euro', 'Yen'].map((label) => ({ label, description: label }))
  const questions = [{ question: 'Which currency?', header: 'Currency', multiSelect: false, options }]
  const { terminal, becomes } = await watch(
    'claude',
    project,
    ['--permission-mode', 'default'],
    [
      shell('pb add "Cart total" --start'),
      shell('touch cart.js; until [ -e go ]; do sleep 0.1; done'),
      { tool: 'AskUserQuestion', input: { questions } },
      'All finished.',
      shell('touch refused.js'),
    ],
  )
  await terminal.shows('❯')
  await terminal.enter('Add a cart total')
  await terminal.shows('Do you want to proceed')
  await becomes({ state: 'needs-you', need: { kind: 'permission' } })
  await terminal.pressUntil('Enter', () => fs.existsSync(project.path('cart.js')))
  await becomes({ state: 'working', need: null })
  project.write('go', '')

  await terminal.shows('Which currency?')
  await becomes({ state: 'needs-you', need: { kind: 'question', message: 'Which currency?' } })
  await terminal.pressUntil('Enter', () => terminal.screen().includes('All finished.'))
  await becomes({ state: 'idle', need: null })

  await terminal.enter('Also touch a file')
  await terminal.shows('Do you want to proceed')
  await becomes({ state: 'needs-you' })
  await terminal.pressUntil('Escape', () => terminal.screen().includes('Interrupted'))
  await becomes({ state: 'idle', need: null })

  for (const [command, sign, prompt] of [
    ['/compact', /Compacted/, 'What is left?'],
    ['/clear', /^(?!.*What is left)/s, 'And now?'],
  ] as const) {
    await terminal.enter(command)
    await terminal.shows(sign)
    await terminal.enter(prompt)
    const request = () => terminal.model.requests.find(({ lane, text }) => lane === 'main' && text.includes(prompt))
    await expect.poll(() => request()?.text, { timeout: 60_000 }).toContain('Your card: #1 Cart total')
  }
})

test('interactive Codex rests when it is interrupted, and needs you at a usage limit', async () => {
  const project = new Scratch().project()
  connectClient('codex', project)
  const trust = `\n[projects.${JSON.stringify(project.root)}]\ntrust_level = "trusted"\n`
  fs.appendFileSync(path.join(project.scratch.home, '.codex', 'config.toml'), trust)
  const pause = hold('Too late.')
  const script = [pause.step, CLIENTS.codex.usageLimit()]
  const { terminal, becomes } = await watch('codex', project, ['--dangerously-bypass-hook-trust'], script)
  await terminal.shows(/default · ~\/shop/)
  await terminal.enter('Add a cart total')
  await pause.reached
  await becomes({ state: 'working' })
  await terminal.pressUntil('Escape', () => /interrupted/i.test(terminal.screen()))
  await becomes({ state: 'idle' })
  pause.release()

  await terminal.enter('Try that again')
  await becomes({ state: 'needs-you', need: { kind: 'limit', message: expect.stringContaining('usage limit') } })
})
