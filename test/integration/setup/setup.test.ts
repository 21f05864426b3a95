import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { parse } from 'jsonc-parser'
import { parse as parseToml } from 'smol-toml'
import { expect, test } from 'vitest'
import { SETUP_CLIENTS } from '../../../src/core/agents/setup-terms.ts'
import { perform } from '../../../src/services/operations/index.ts'
import { setupHome } from '../../helpers/setup-home.ts'

const FOREIGN_HOOKS = '"hooks": { "SessionStart": [{ "hooks": [{ "type": "command", "command": "other start" }] }] }'
const USERS_FILES = {
  '.claude/settings.json': `{\n    "permissions": { "allow": ["Bash(pb show *)"] },\n    ${FOREIGN_HOOKS}\n}`,
  '.codex/hooks.json': `{ ${FOREIGN_HOOKS} }\n`,
  '.codex/config.toml': '# mine\r\nmodel = "x"',
  '.gemini/settings.json': `\ufeff{\r\n\t// 我的设置\r\n\t${FOREIGN_HOOKS} // keep\r\n}\r\n`,
  '.cursor/mcp.json':
    '{"mcpServers":{"other":{"command":"x","env":{"KEY":"ghp_a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"}}}}',
  '.kiro/settings/mcp.json': '',
  '.profile': 'PATH=/usr/bin:/bin',
}

function usedHome() {
  const user = setupHome()
  for (const [file, content] of Object.entries(USERS_FILES)) user.home.write(file, content)
  return user
}

test.each(SETUP_CLIENTS)('%s: a second set-up changes nothing, and removal restores every byte', (client) => {
  for (const { setup, snapshot } of [usedHome(), setupHome()]) {
    const before = snapshot()
    expect(setup(client, '--mcp').changes).not.toEqual([])
    const connected = snapshot()
    expect(setup(client).changes).toEqual([])
    expect(snapshot()).toEqual(connected)
    setup(client, '--remove')
    expect(snapshot()).toEqual(before)
    expect(setup(client, '--remove').changes).toEqual([])
  }
})

test('without --yes and with nobody to ask, it shows the changes and makes none', () => {
  const { project, snapshot } = usedHome()
  const before = snapshot()
  const { status, stdout, stderr } = project.pb(['setup', 'claude'])
  expect(status).toBe(3)
  expect(stdout).toMatch(/update .*settings\.json/)
  expect(stdout).toContain('Bash(pb add *)')
  expect(stderr).toContain('--yes')
  expect(snapshot()).toEqual(before)
})

test("the changes that it shows hold none of the user's keys", () => {
  const { stdout } = usedHome().project.pb(['setup', 'cursor', '--diff'])
  expect(stdout).toContain('"other"')
  expect(stdout).not.toContain('a1B2c3D4')
})

test("other tools' hooks, comments, the byte order mark and line ends stay", () => {
  const { setup, read } = usedHome()
  setup('gemini')
  const text = read('.gemini/settings.json')
  expect(text).toMatch(/^\ufeff\{\r\n\t\/\/ 我的设置\r\n.* \/\/ keep\r\n/)
  expect(text).not.toMatch(/[^\r]\n/)
  const commands = parse(text.slice(1)).hooks.SessionStart.map((group) => group.hooks[0].command)
  expect(commands).toEqual(['other start', expect.stringMatching(/ hook gemini$/)])
})

test('what the user and the client changed after set-up survives a removal', () => {
  const { setup, read, home } = usedHome()
  for (const client of ['claude', 'codex']) setup(client, '--mcp')
  const settings = JSON.parse(read('.claude/settings.json'))
  settings.permissions.allow.push('Read')
  home.write('.claude/settings.json', JSON.stringify({ ...settings, model: 'new' }, null, 2))
  home.write('.codex/config.toml', `${read('.codex/config.toml')}\r\n# trusted\r\n[projects.shop]\r\ntrust = true\r\n`)

  for (const client of ['claude', 'codex']) setup(client, '--remove')
  expect(JSON.parse(read('.claude/settings.json'))).toEqual({
    ...JSON.parse(USERS_FILES['.claude/settings.json']),
    permissions: { allow: ['Bash(pb show *)', 'Read'] },
    model: 'new',
  })
  expect(read('.codex/config.toml')).toBe(
    '# mine\r\nmodel = "x"\r\n\r\n# trusted\r\n[projects.shop]\r\ntrust = true\r\n',
  )
})

test('removal works without its receipts, and leaves no empty wrappers', () => {
  const { setup, read, home } = usedHome()
  setup('gemini', '--mcp')
  fs.rmSync(home.path('pulseboard/setup'), { recursive: true })
  setup('gemini', '--remove')
  expect(read('.gemini/settings.json')).toBe(USERS_FILES['.gemini/settings.json'])
})

test.each([
  ['gemini', '.gemini/settings.json', '{\n"a": 1,\n<<<<<<< HEAD\n}', 'not valid JSON at line 3'],
  ['claude', '.claude/settings.json', '{"permissions": {"allow": null}}', '"allow" that is not an array'],
  ['cursor', '.cursor/mcp.json', '[]', 'does not hold a JSON object'],
  ['kiro', '.kiro/settings/mcp.json', Buffer.from('\ufeff{}', 'utf16le'), 'not UTF-8'],
  ['codex', '.codex/config.toml', 'model = ', 'not valid TOML at line 1'],
  ['codex', '.codex/config.toml', 'mcp_servers = {}', 'cannot take an MCP server'],
])('%s: unusable settings are refused, and nothing is written (%#)', (client, file, content, cause) => {
  const { project, home, snapshot } = setupHome()
  home.write(file, content)
  const before = snapshot()
  const { status, stderr } = project.pb(['setup', client, '--mcp', '--yes'])
  expect([status, stderr]).toEqual([3, expect.stringContaining(cause)])
  expect(stderr).toContain(home.path(file))
  expect(snapshot()).toEqual(before)
})

test('settings that are a link stay a link, and keep their permissions', () => {
  const { setup, read, home, snapshot } = setupHome()
  home.write('dotfiles/claude.json', '{}\n')
  fs.chmodSync(home.path('dotfiles/claude.json'), 0o640)
  fs.mkdirSync(home.path('.claude'))
  fs.symlinkSync('../dotfiles/claude.json', home.path('.claude/settings.json'))
  const before = snapshot()
  setup('claude')
  expect(read('dotfiles/claude.json')).toContain('Bash(pb fly *)')
  setup('claude', '--remove')
  expect(snapshot()).toEqual(before)
})

test.each([
  ['claude', 'CLAUDE_CONFIG_DIR', 'settings.json'],
  ['codex', 'CODEX_HOME', 'hooks.json'],
  ['gemini', 'GEMINI_CLI_HOME', '.gemini/settings.json'],
])('%s honours %s', (client, variable, file) => {
  const { project, home } = setupHome()
  project.json(['setup', client, '--yes'], { env: { [variable]: home.path('elsewhere') } })
  expect(fs.existsSync(home.path('elsewhere', file))).toBe(true)
  expect(fs.existsSync(home.path(`.${client}`))).toBe(false)
})

test('the launcher stays until the last client goes, counting those in other settings folders', () => {
  const { project, setup, home } = setupHome()
  const atWork = { env: { CLAUDE_CONFIG_DIR: home.path('work') } }
  project.json(['setup', 'claude', '--yes'], atWork)
  for (const args of [['claude'], ['codex'], ['codex', '--remove'], ['claude', '--remove']]) setup(...args)
  expect(fs.existsSync(home.path('pulseboard/bin/pb'))).toBe(true)
  project.json(['setup', 'claude', '--yes', '--remove'], atWork)
  expect(fs.readdirSync(home.root)).toEqual(['pulseboard'])
})

test('the MCP server is optional, and can be taken out alone', () => {
  const { setup, read, project } = usedHome()
  const servers = () => Object.keys(parseToml(read('.codex/config.toml')).mcp_servers ?? {})
  setup('codex')
  expect(servers()).toEqual([])
  setup('codex', '--mcp')
  expect(servers()).toEqual(['pulseboard'])
  setup('codex', '--no-mcp')
  expect(read('.codex/config.toml')).toBe(USERS_FILES['.codex/config.toml'])
  expect(project.json(['setup'])[1]).toMatchObject({ client: 'codex', state: 'connected', mcp: false })
})

test('a new login shell finds pb, even after the Node of the set-up has gone', () => {
  const { setup, project, home, read, tools } = setupHome()
  home.write('.profile', `PATH=${tools.root}\n`)
  setup('codex')
  home.write('pulseboard/bin/pb', read('pulseboard/bin/pb').replace(/^runtime=.*/m, 'runtime=/gone/node'))
  const { stdout } = spawnSync('bash', ['-lc', 'pb where'], { cwd: project.root, env: project.scratch.env })
  expect(String(stdout).trim()).toBe(project.boardFile)
})

test('another program called pb is not overwritten', () => {
  const { setup, home, read } = setupHome()
  home.write('.local/bin/pb', '#!/bin/sh\necho pastebin\n')
  setup('gemini')
  setup('gemini', '--remove')
  expect(read('.local/bin/pb')).toContain('pastebin')
})

test('changes other than those that the user saw are not made', async () => {
  const context = { cwd: '.', actor: { by: 'person' } } as const
  const { fingerprint, changes } = await perform('agent.plan', { client: 'kiro' }, context)
  const applying = perform('agent.apply', { client: 'cursor', fingerprint }, context)
  await expect(applying).rejects.toMatchObject({ code: 'conflict' })
  expect(changes.filter(({ file }) => fs.existsSync(file))).toEqual([])
})
