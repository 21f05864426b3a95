import { type FoundBoard, IMPORT_FORMATS } from '../../../api/operations/transfer.ts'
import { FORMAT_NAMES, type ImportFormat } from '../../../core/transfer/report.ts'
import { defineCommand } from '../../command.ts'
import { some } from '../../output/cards.ts'
import { importText } from './import-text.ts'

const SHOWN = 20

function offersText(boards: FoundBoard[], workboards: string[]): string {
  const here = some(boards, SHOWN, ({ format, path }) => `  ${path} (${FORMAT_NAMES[format]})`)
  const elsewhere = some(workboards, SHOWN, (project) => `  ${project}`)
  return [
    ...(here.length > 0
      ? ['Boards in this folder (pb import PATH):', ...here]
      : ["No other tool's board is in this folder. Name one: pb import PATH"]),
    ...(elsewhere.length > 0 ? ['Your WorkBoard projects (in each: pb init, then pb import .):', ...elsewhere] : []),
  ].join('\n')
}

export const command = defineCommand({
  usage: '[PATH]',
  arity: [0, 1],
  details: [
    'PATH is a project folder, a board folder or a file. Without it, the boards that could be imported are listed.',
    'The source is never changed. Importing again adds new cards, and updates fields that were not edited here.',
  ].join('\n'),
  options: {
    'dry-run': { help: 'Show what would happen, and change nothing' },
    format: { value: 'NAME', help: `Where a folder holds several: ${IMPORT_FORMATS.join(', ')}` },
  },
  examples: ['pb import .', 'pb import ../shop/backlog --dry-run', 'pb import ~/vault/Kanban.md'],
  async run({ args: [path], options, perform }) {
    if (path === undefined) {
      const boards = await perform('transfer.offers', {})
      const workboards = await perform('transfer.workboards', {})
      return { json: { boards, workboards }, text: () => offersText(boards, workboards) }
    }
    const format = options.format?.toLowerCase() as ImportFormat | undefined
    const report = await perform('transfer.import', { path, format, dryRun: options['dry-run'] })
    return { json: report, text: () => importText(report) }
  },
})
