import { defineCommand } from '../../command.ts'
import { APPLY, repairsOutput } from './repairs.ts'

export const command = defineCommand({
  usage: '',
  arity: [0, 0],
  details: "For another tool's board, use pb import.",
  options: APPLY,
  examples: ['pb migrate --apply'],
  async run({ options: { apply }, perform }) {
    const outcome = await perform('storage.migrate', { apply })
    return repairsOutput(outcome, `The board is in the current format (version ${outcome.formatVersion}).`)
  },
})
