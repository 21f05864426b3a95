import { defineCommand } from '../../command.ts'
import { importText } from './import-text.ts'

export const command = defineCommand({
  usage: 'PATH',
  arity: [1, 1],
  options: { 'dry-run': { help: 'Show what would happen, and change nothing' } },
  examples: ['pb import .', 'pb import ../shop/backlog --dry-run'],
  async run({ args: [path = '.'], options, perform }) {
    const report = await perform('transfer.import', { path, dryRun: options['dry-run'] })
    return { json: report, text: () => importText(report) }
  },
})
