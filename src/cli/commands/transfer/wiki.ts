import { defineCommand } from '../../command.ts'
import { printed } from './printed.ts'

const RECENT = 10

export const command = defineCommand({
  usage: '',
  arity: [0, 0],
  options: {
    recent: { value: 'N', number: true, help: `How many shipped cards to lead with (default ${RECENT}; 0 for all)` },
    private: { help: 'Include private cards' },
  },
  examples: ['pb wiki', 'pb wiki --recent 3'],
  async run({ options: { recent = RECENT, private: withPrivate }, json, perform }) {
    return printed(await perform('transfer.export', { format: 'md', recent, withPrivate }), json)
  },
})
