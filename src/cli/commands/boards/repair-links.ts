import { defineCommand } from '../../command.ts'
import { APPLY, repairsOutput } from './repairs.ts'

export const command = defineCommand({
  usage: '',
  arity: [0, 0],
  details: 'Links to archived and deleted cards are sound, and stay.',
  options: APPLY,
  examples: ['pb repair-links', 'pb repair-links --apply'],
  async run({ options: { apply }, perform }) {
    return repairsOutput(await perform('storage.repairLinks', { apply }), 'Every link is sound.')
  },
})
