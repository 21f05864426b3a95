import fs from 'node:fs'
import path from 'node:path'
import { cliFile } from '../../installation.ts'
import { userFolder } from '../../projects/user-folder.ts'
import { unlessMissing } from '../../system.ts'
import { findProgram, type Machine } from './machine.ts'
import { ownFile, ownLines, type Piece } from './pieces/piece.ts'
import { IS_WINDOWS, shellWord, userShell } from './shell.ts'

// Settings name the launcher, whose path never changes. So a new Node or a moved Pulseboard leaves them as they are,
// and with them the trust that Codex gives to a hook's exact text. The launcher becomes Node: there is no second process.

const SIGNATURE = 'Written by pb setup'

export const launcherFile = (): string => path.join(userFolder(), 'bin', 'pb')

const shellScript = (...lines: string[]): string => ['#!/bin/sh', `# ${SIGNATURE}`, ...lines, ''].join('\n')
/** Code page 65001 makes cmd read the rest of the file as UTF-8. */
const batchScript = (...lines: string[]): string =>
  ['@echo off', `rem ${SIGNATURE}`, 'setlocal', 'chcp 65001 >nul', ...lines, ''].join('\r\n')
const batchWord = (word: string): string => `"${word.replaceAll('%', '%%')}"`

export function launcherPieces({ runtime }: Machine): Piece[] {
  const forShell = shellScript(
    // Some clients pass only a few variables to what they start.
    `[ -n "$PULSEBOARD_HOME" ] || export PULSEBOARD_HOME=${shellWord(userFolder())}`,
    ...(runtime.isElectron ? ['export ELECTRON_RUN_AS_NODE=1'] : []),
    `runtime=${shellWord(runtime.program)}`,
    '[ -x "$runtime" ] || runtime=node',
    `exec "$runtime" ${shellWord(cliFile('pb.cjs'))} "$@"`,
  )
  const forCmd = batchScript(
    ...(runtime.isElectron ? ['set ELECTRON_RUN_AS_NODE=1'] : []),
    `${batchWord(runtime.program)} ${batchWord(cliFile('pb.cjs'))} %*`,
  )
  return [
    ownFile(launcherFile(), 'launcher', forShell),
    ...(IS_WINDOWS ? [ownFile(`${launcherFile()}.cmd`, 'launcher', forCmd)] : []),
  ]
}

/** The program and arguments by which a client runs `pb`. */
export function pbCommand({ runtime }: Machine, ...args: string[]): [string, ...string[]] {
  if (!IS_WINDOWS) return [launcherFile(), ...args]
  // A batch file would cost a second process, so it is used only where a variable must be set.
  if (runtime.isElectron) return ['cmd.exe', '/d', '/c', 'call', `${launcherFile()}.cmd`, ...args]
  return [runtime.program, cliFile('pb.cjs'), ...args]
}

export const forwarder = (file: string): Piece =>
  ownFile(
    file,
    'path',
    file.endsWith('.cmd')
      ? batchScript(`${batchWord(`${launcherFile()}.cmd`)} %*`)
      : shellScript(`exec ${shellWord(launcherFile())} "$@"`),
  )

/** Where each system keeps a user's own commands. On Windows that folder is always on PATH. */
function userCommand({ home, env }: Machine): string {
  if (!IS_WINDOWS) return path.join(home, '.local', 'bin', 'pb')
  return path.join(env.LOCALAPPDATA || path.join(home, 'AppData', 'Local'), 'Microsoft', 'WindowsApps', 'pb.cmd')
}

export function isFreeOrOurs(file: string): boolean {
  const entry = unlessMissing(() => fs.lstatSync(file))
  return !entry || (entry.isFile() && fs.readFileSync(file).includes(SIGNATURE))
}

export const leadsToPb = (machine: Machine, searchPath = ''): boolean =>
  IS_WINDOWS ||
  searchPath.split(path.delimiter).includes(path.dirname(userCommand(machine))) ||
  findProgram('pb', searchPath) !== null

/** The start-up files of each shell, with the line that extends PATH. */
function startUpPieces({ home, env }: Machine): Record<'bash' | 'zsh' | 'fish' | 'sh', Piece[]> {
  const ours = new RegExp(`^.*# ${SIGNATURE}(?:\\r?\\n|$)`, 'gm')
  const line = (file: string, text: string): Piece => ownLines(file, 'path', ours, `${text} # ${SIGNATURE}\n`)
  const posix = (file: string): Piece =>
    line(file, 'case ":$PATH:" in *":$HOME/.local/bin:"*) ;; *) export PATH="$PATH:$HOME/.local/bin" ;; esac')
  const profile = path.join(home, '.profile')
  const bashProfile = ['.bash_profile', '.bash_login'].map((name) => path.join(home, name)).find(fs.existsSync)
  const fishFile = path.join(env.XDG_CONFIG_HOME || path.join(home, '.config'), 'fish', 'conf.d', 'pulseboard.fish')
  return {
    bash: [bashProfile ?? profile, path.join(home, '.bashrc')].map(posix),
    zsh: [posix(path.join(env.ZDOTDIR || home, '.zshenv'))],
    fish: [line(fishFile, 'fish_add_path --path --append ~/.local/bin')],
    sh: [posix(profile)],
  }
}

const commandPieces = (machine: Machine): Piece[] => [userCommand(machine)].filter(isFreeOrOurs).map(forwarder)

/** For clients whose commands get the PATH of the user's shell, and no other. */
export function pathPieces(machine: Machine): Piece[] {
  const isReachable = [machine.loginPath, machine.env.PATH].every((searchPath) => leadsToPb(machine, searchPath))
  const byShell: Record<string, Piece[] | undefined> = startUpPieces(machine)
  const startUp = byShell[path.basename(userShell())] ?? byShell.sh ?? []
  return [...commandPieces(machine), ...(isReachable ? [] : startUp)]
}

/** All that `pathPieces` may have written, whichever shell the user had then. */
export const everyPathPiece = (machine: Machine): Piece[] => [
  ...commandPieces(machine),
  ...Object.values(startUpPieces(machine)).flat(),
]
