import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

export const CLIENT_NAMES = ['claude', 'codex', 'gemini'] as const
export type ClientName = (typeof CLIENT_NAMES)[number]

const PINS: Record<ClientName, { name: string; version: string; executable: string }> = {
  // Its own `bin` link is made by an install script, and those are not run.
  claude: {
    name: '@anthropic-ai/claude-code',
    version: '2.1.358',
    executable: `@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`,
  },
  codex: { name: '@openai/codex', version: '0.177.4', executable: '.bin/codex' },
  gemini: { name: '@google/gemini-cli', version: '0.72.0', executable: '.bin/gemini' },
}

/** 800 MB in all, so every checkout on the machine shares them. */
const CACHE = path.join(os.tmpdir(), `pulseboard-clients-${os.userInfo().uid}`)

/** Installs the pinned client unless it is there, and returns a folder for PATH that holds only its command. */
export function installClient(client: ClientName) {
  const { name, version, executable } = PINS[client]
  const folder = path.join(CACHE, `${client}-${version}`)
  const bin = path.join(folder, 'bin')
  if (fs.existsSync(folder)) return bin

  fs.mkdirSync(CACHE, { recursive: true, mode: 0o700 })
  const staging = fs.mkdtempSync(`${folder}-partial-`)
  try {
    const args = ['install', '--ignore-scripts', '--no-audit', '--no-fund', '--prefix', staging, `${name}@${version}`]
    const { status, stderr, error } = spawnSync('npm', args, { encoding: 'utf8' })
    if (status !== 0) throw new Error(`Could not install ${name}@${version}: ${error ?? stderr}`)
    fs.mkdirSync(path.join(staging, 'bin'))
    fs.symlinkSync(path.join('..', 'node_modules', executable), path.join(staging, 'bin', client))
    // Another test run may have finished the same install meanwhile.
    if (!fs.existsSync(folder)) fs.renameSync(staging, folder)
  } finally {
    fs.rmSync(staging, { recursive: true, force: true })
  }
  return bin
}

/** Vitest's global set-up: it still has the user's npm configuration, which the tests' clean environment lacks. */
export function setup() {
  for (const client of CLIENT_NAMES) installClient(client)
}
