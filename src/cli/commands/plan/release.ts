import { defineCommand } from '../../command.ts'
import { cardsOutput } from '../../output/cards.ts'
import { FORCE } from '../cards/options.ts'

export const command = defineCommand({
  usage: 'CARD',
  arity: [1, 1],
  details: 'The card returns to the column that it was picked from, and the next claimant sees the note as a comment.',
  options: {
    note: { value: 'TEXT', stdin: true, help: 'Where you stopped, and what is left' },
    to: { value: 'NAME', help: 'Assign it to this name' },
    column: { value: 'COLUMN', help: 'Put it in this column instead' },
    ...FORCE,
  },
  examples: ['pb release 12', 'pb release 12 --claim worker-1 --to worker-2 --note "API done; the UI is left"'],
  async run({ args: [card = ''], options: { note, to, column, force }, perform }) {
    return cardsOutput([await perform('plan.release', { card, note, to, column, force })])
  },
})
