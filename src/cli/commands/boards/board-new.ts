import fs from 'node:fs'
import path from 'node:path'
import { Problem } from '../../../core/problem.ts'
import { projectRootFor } from '../../../services/projects/locate.ts'
import { updateRegistry } from '../../../services/projects/registry.ts'
import { usageProblem } from '../../arguments.ts'
import { defineCommand } from '../../command.ts'
import { initText } from './init.ts'

export const command = defineCommand({
  usage: 'NAME',
  arity: [1, 1],
  details: 'For a project that has no folder yet. In an existing one, use pb init.',
  options: {
    dir: { value: 'FOLDER', help: 'Where to make the new folder (default: here)' },
    port: { value: 'PORT', number: true, help: 'The port on which to serve it to a browser' },
  },
  examples: ['pb board-new "Conference talk" --dir ~/Documents'],
  async run({ args: [name = ''], options: { dir = '.', port }, context, perform }) {
    const folderName = name.replace(/[\\/:*?"<>|\s]+/g, '-').replace(/^[-.]+|[-.]+$/g, '')
    if (!folderName) throw usageProblem(`"${name}" cannot name a folder.`)
    if (port !== undefined && !(Number.isInteger(port) && port >= 1024 && port <= 65535)) {
      throw usageProblem('--port takes a whole number from 1024 to 65535.')
    }
    const folder = path.resolve(context.cwd, dir, folderName)
    const made = fs.mkdirSync(folder, { recursive: true })
    const root = projectRootFor(folder)
    if (root !== fs.realpathSync.native(folder)) {
      if (made) fs.rmSync(made, { recursive: true })
      throw new Problem(
        'refused',
        `${folder} would be inside the repository ${root}, which has one board for all of it.`,
        {
          fix: 'Give a --dir outside it, or use pb init',
        },
      )
    }
    const outcome = await perform('storage.init', { folder, name })
    if (port !== undefined) {
      await updateRegistry(({ projects }) => {
        for (const project of projects)
          project.port = project.root === root ? port : project.port === port ? null : project.port
      })
    }
    return { json: outcome, text: () => initText(outcome) }
  },
})
