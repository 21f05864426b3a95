import path from 'node:path'
import { stringify } from 'smol-toml'
import type { Machine } from '../machine.ts'
import { settingAt } from '../pieces/json-settings.ts'
import { ownFile, type Piece } from '../pieces/piece.ts'
import { IS_WINDOWS, throughShell } from '../shell.ts'
import type { ClientAdapter, Observation } from './adapter.ts'
import {
  CARD_COMMANDS,
  hookGroups,
  hookLine,
  mcpServer,
  NAME,
  sharedHooks,
  sharedMcp,
  standaloneSkill,
} from './common.ts'

const folder = ({ env, home }: Machine): string => path.resolve(env.GEMINI_CLI_HOME || home, '.gemini')
const settingsFile = (machine: Machine): string => path.join(folder(machine), 'settings.json')

const POLICY = stringify({
  rule: [
    {
      toolName: 'run_shell_command',
      commandPrefix: CARD_COMMANDS.map((verb) => `pb ${verb}`),
      decision: 'allow',
      priority: 100,
    },
  ],
})

function pieces(machine: Machine): Piece[] {
  const command = hookLine(machine, 'gemini')
  const groups = hookGroups('gemini', ({ timeoutSeconds }) => ({ name: NAME, command, timeout: timeoutSeconds * 1000 }))
  return [
    sharedHooks(settingsFile(machine), groups),
    standaloneSkill(folder(machine)),
    // On Windows `pb` is a batch file, which reads `&` in an argument as the start of another command.
    ...(IS_WINDOWS ? [] : [ownFile(path.join(folder(machine), 'policies', `${NAME}.toml`), 'permissions', POLICY)]),
    sharedMcp(settingsFile(machine), { ...mcpServer(machine), trust: true }),
  ]
}

async function examine(machine: Machine): Promise<Observation[]> {
  const file = settingsFile(machine)
  const isListed = [settingAt(file, ['hooksConfig', 'disabled'])].flat().includes(NAME)
  const isOff = isListed || settingAt(file, ['hooksConfig', 'enabled']) === false
  return isOff ? [{ kind: 'hooksSwitchedOff', detail: `hooksConfig: ${file}` }] : []
}

export const gemini: ClientAdapter = {
  folder,
  pieces,
  hookCommand: (machine) => throughShell(hookLine(machine, 'gemini')),
  searchPath: ({ env }) => env.PATH,
  usesShellPath: true,
  examine,
}
