import fs from 'node:fs'
import path from 'node:path'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { launchApp, recordApp, reviveApp } from '../../src/services/live/app-launcher.ts'
import { Scratch } from '../helpers/scratch.ts'

let scratch: Scratch
let script: string

/** Stands in for the app, and notes how it was started. */
const STAND_IN = `require('fs').appendFileSync(__filename + '.log', JSON.stringify({ args: process.argv.slice(2), env: process.env }) + '\\n')`

const record = (change = {}) =>
  recordApp({ program: process.execPath, args: [script], pid: null, reviveOnSession: false, ...change })

function launches() {
  const log = fs.existsSync(`${script}.log`) ? fs.readFileSync(`${script}.log`, 'utf8') : ''
  return log.split('\n').flatMap((line) => (line ? JSON.parse(line) : []))
}

beforeEach(() => {
  scratch = new Scratch()
  script = path.join(scratch.home, 'app.cjs')
  fs.writeFileSync(script, STAND_IN)
  vi.stubEnv('PULSEBOARD_HOME', scratch.userFolder)
  vi.stubEnv('DISPLAY', 'unused')
})
afterEach(() => vi.unstubAllEnvs())

test("the app is started for a card, without the agent's variables", async () => {
  const agents = ['ELECTRON_RUN_AS_NODE', 'CLAUDE_CODE_SESSION_ID', 'CLAUDE_PID', 'CODEX_THREAD_ID', 'GEMINI_CLI']
  for (const name of [...agents, 'CLAUDE_CONFIG_DIR']) vi.stubEnv(name, '1')
  record()
  expect(await launchApp({ project: '/my shop', card: '12' })).toBe(true)
  await expect.poll(launches, { timeout: 60_000 }).toMatchObject([{ args: ['--project=/my shop', '--card=12'] }])
  const [{ env }] = launches()
  expect(agents.filter((name) => name in env)).toEqual([])
  expect(env).toMatchObject({ CLAUDE_CONFIG_DIR: '1', PULSEBOARD_HOME: scratch.userFolder })
})

test('nothing is started where the app has never run, was removed, or left a damaged record', async () => {
  expect(await launchApp()).toBe(false)
  record({ args: [path.join(scratch.home, 'gone')] })
  expect(await launchApp()).toBe(false)
  fs.writeFileSync(path.join(scratch.userFolder, 'app.json'), '{"program":')
  expect(await launchApp()).toBe(false)
})

test('a session revives the app only when the person chose that and it is not running', async () => {
  record({ args: [script, 'unasked'] })
  await reviveApp()
  record({ args: [script, 'running'], reviveOnSession: true, pid: process.pid })
  await reviveApp()
  record({ reviveOnSession: true })
  await reviveApp()
  await expect.poll(launches, { timeout: 60_000 }).toMatchObject([{ args: ['--hidden'] }])
})
