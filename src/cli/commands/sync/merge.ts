import path from 'node:path'
import { counted } from '../../../core/text.ts'
import { locateBoard } from '../../../services/projects/locate.ts'
import { installMergeDriver, mergeFiles } from '../../../services/sync/merge-driver.ts'
import { usageProblem } from '../../arguments.ts'
import { defineCommand } from '../../command.ts'

export const command = defineCommand({
  usage: 'BASE OURS THEIRS',
  arity: [0, 3],
  details:
    'For people who commit .pulseboard with their code in place of using pb sync. It takes board.json or an archive ' +
    'file, and writes the result over OURS. --install makes git track the folder, private cards included, and call this.',
  options: { install: { help: 'Set this repository up to track the board and merge it this way' } },
  examples: ['pb merge --install', 'pb merge base.json ours.json theirs.json'],
  async run({ args, options, context }) {
    if (options.install) {
      await installMergeDriver(locateBoard(context))
      return {
        json: { installed: true },
        text: () => 'Git now merges this board with pb merge. Commit .pulseboard, and run this in each clone.',
      }
    }
    const [base, ours, theirs] = args.map((file) => path.resolve(context.cwd, file))
    if (!base || !ours || !theirs) throw usageProblem('Usage: pb merge BASE OURS THEIRS')
    const cards = mergeFiles(base, ours, theirs)
    return { json: { cards }, text: () => `Merged ${counted(cards, 'card')}.` }
  },
})
