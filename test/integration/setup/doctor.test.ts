import fs from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { SETUP_CLIENTS } from '../../../src/core/agents/setup-terms.ts'
import { inspectMachine } from '../../../src/services/agents/setup/machine.ts'
import { setupHome } from '../../helpers/setup-home.ts'

function failures(project) {
  const { status, stdout } = project.pb(['doctor', '--json'])
  const failed = JSON.parse(stdout).filter(({ level }) => level === 'failed')
  expect(status).toBe(failed.length > 0 ? 1 : 0)
  return failed.map(({ kind }) => kind)
}

test('every installed command runs through a real shell from an awkward path, and leaves no trace', () => {
  const { project, setup } = setupHome()
  for (const client of SETUP_CLIENTS) setup(client, '--mcp')
  const findings = project.json(['doctor'])
  const clientsWith = (wanted) => findings.filter(({ kind }) => kind === wanted).map(({ client }) => client)
  expect(clientsWith('hookAnswers')).toEqual(['claude', 'codex', 'gemini'])
  expect(clientsWith('commandRuns')).toEqual(['claude', 'codex', 'gemini'])
  expect(clientsWith('mcpAnswers')).toEqual(SETUP_CLIENTS)
  expect(fs.existsSync(project.path('.pulseboard', 'sessions'))).toBe(false)
})

test.each([
  ['moved', (file) => fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('pb.cjs', 'gone.cjs'))],
  ['deleted', (file) => fs.rmSync(file)],
  ['not executable', (file) => fs.chmodSync(file, 0o600)],
])('a pb that is %s is found out, and the advice mends it', (_, damage) => {
  const { project, setup, home } = setupHome()
  setup('claude', '--mcp')
  damage(home.path('pulseboard/bin/pb'))
  expect(failures(project)).toEqual(expect.arrayContaining(['hookFails', 'commandFails', 'mcpFails']))
  expect(project.pb(['doctor']).stdout).toContain('→ pb setup claude')
  setup('claude')
  expect(failures(project)).toEqual([])
})

test.each([
  ['claude', { disableAllHooks: true }, 'hooksSwitchedOff'],
  ['claude', { enabledPlugins: { 'pulseboard@pulseboard': false } }, 'pluginDisabled'],
  ['gemini', { hooksConfig: { disabled: ['pulseboard'] } }, 'hooksSwitchedOff'],
  ['gemini', { hooks: {} }, 'filesDiffer'],
])('%s: the setting %j is reported', (client, setting, kind) => {
  const { project, setup, home, read } = setupHome()
  setup(client)
  const file = `.${client}/settings.json`
  home.write(file, JSON.stringify({ ...JSON.parse(read(file)), ...setting }))
  expect(failures(project)).toEqual([kind])
})

test('comments that make Claude Code ignore its settings, and another pb earlier on PATH, are reported', () => {
  const { project, setup, home, tools } = setupHome()
  home.write('.claude/settings.json', '{} // mine\n')
  fs.writeFileSync(tools.path('pb'), '#!/bin/sh\necho pastebin\n', { mode: 0o755 })
  setup('claude')
  expect(failures(project)).toEqual(['commandForeign', 'settingsIgnored'])
})

async function inspectAsApp(profile: (tools: string) => string) {
  const { project, home, tools } = setupHome()
  home.write('.profile', profile(tools.root))
  const env = { ...project.scratch.env, PATH: home.path('bare'), ELECTRON_RUN_AS_NODE: '1', CLAUDECODE: '1' }
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value)
  process.versions.electron = '41.0.0'
  onTestFinished(() => {
    vi.unstubAllEnvs()
    delete process.versions.electron
  })
  return inspectMachine()
}

test("with a bare PATH and a noisy shell, the app finds the user's Node and variables", async () => {
  const { runtime, env } = await inspectAsApp(
    (tools) => `echo Welcome; printf 'a=b'; export PATH=${tools} CODEX_HOME=/x=y`,
  )
  expect(runtime).toEqual({ program: process.execPath, isElectron: false })
  expect([env.CODEX_HOME, env.ELECTRON_RUN_AS_NODE, env.CLAUDECODE]).toEqual(['/x=y', undefined, undefined])
})

test('with a shell that hangs, the app falls back on its own runtime', async () => {
  const { runtime } = await inspectAsApp(() => '/bin/sleep 100')
  expect(runtime.isElectron).toBe(true)
})
