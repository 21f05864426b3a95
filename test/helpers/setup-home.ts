import fs from 'node:fs'
import path from 'node:path'
import which from 'which'
import { Scratch } from './scratch.ts'

export const AWKWARD_NAME = `my "home" o'neil $HOME 看板`

/** A project whose user has an awkwardly named home, and a PATH on which no agent client of this machine can be. */
export function setupHome(name = AWKWARD_NAME) {
  const scratch = new Scratch()
  const project = scratch.project()
  const home = scratch.folder(name)
  const tools = scratch.folder('tools')
  for (const tool of ['git', 'sh', 'bash', 'sed']) fs.symlinkSync(which.sync(tool), tools.path(tool))
  fs.symlinkSync(process.execPath, tools.path('node'))
  Object.assign(scratch.env, {
    HOME: home.root,
    PULSEBOARD_HOME: home.path('pulseboard'),
    SHELL: which.sync('bash'),
    PATH: [tools.root, home.path('.local', 'bin')].join(path.delimiter),
  })
  const read = (file: string) => fs.readFileSync(home.path(file), 'utf8')
  /** Every file and folder of the user's, with the bytes and permissions. */
  const snapshot = () =>
    fs
      .readdirSync(home.root, { recursive: true, encoding: 'utf8' })
      .filter((file) => !/^pulseboard(?:$|\/(?!bin))/.test(file))
      .sort()
      .map((file) => {
        const entry = fs.lstatSync(home.path(file))
        return [file, entry.mode, entry.isFile() ? fs.readFileSync(home.path(file), 'latin1') : null]
      })
  const setup = (...args: string[]) => project.json(['setup', ...args, '--yes'])
  return { project, home, tools, read, snapshot, setup }
}
