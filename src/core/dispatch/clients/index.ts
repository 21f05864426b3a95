import type { LogClient } from '../../transcripts/records.ts'
import type { Brief, DispatchSettings } from '../model.ts'
import { checksFor } from '../prompt.ts'
import type { Adapter } from './adapter.ts'
import { claude } from './claude.ts'
import { codex } from './codex.ts'
import { gemini } from './gemini.ts'

export const ADAPTERS: Record<LogClient, Adapter> = { claude, codex, gemini }

/** The user's own command says that it has met a limit with this status, `EX_TEMPFAIL`. */
export const COMMAND_LIMIT = { status: 75, pauseMinutes: 15 }

const BOARD_COMMANDS = ['pb show', 'pb recall', 'pb comment', 'pb subtask done']
/** Anything else could be read as the syntax of a permission rule, and allow more than the one command. */
const PLAIN_COMMAND = /^[\w ./:=@+-]+$/

export function argumentsFor(
  client: LogClient,
  brief: Brief,
  settings: DispatchSettings,
  boardFolder: string,
): string[] {
  return ADAPTERS[client].arguments({
    boardFolder,
    checks: checksFor(brief, settings).filter((check) => PLAIN_COMMAND.test(check)),
    prefixes: [...BOARD_COMMANDS, ...settings.allow],
    extra: settings[`${client}Arguments`],
  })
}

/** Files by which a project gives a client hooks, servers or permissions. */
export const CLIENT_SETTINGS_FILES = [
  ...['.claude/settings.json', '.claude/settings.local.json', '.mcp.json'],
  ...['.codex', '.gemini/settings.json', '.gemini/.env', '.gemini/policies'],
]
