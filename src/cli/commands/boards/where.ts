import { locateBoard } from '../../../services/projects/locate.ts'
import { userFolder } from '../../../services/projects/user-folder.ts'
import { defineCommand } from '../../command.ts'

export const command = defineCommand({
  usage: '',
  arity: [0, 0],
  details: 'With --json it also gives the project folder and the per-user folder.',
  options: {},
  examples: ['pb where'],
  async run({ context }) {
    const { file, root } = locateBoard(context)
    return { json: { path: file, root, userFolder: userFolder() }, text: () => file }
  },
})
