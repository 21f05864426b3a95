import { defineCommand } from '../../command.ts'
import { cardsOutput } from '../../output/cards.ts'
import { FORCE } from './options.ts'

export const command = defineCommand({
  usage: 'CARD TEXT',
  arity: [2, 2],
  details: 'The card goes back in progress with the text as an open subtask. Its earlier write-ups are kept.',
  options: FORCE,
  examples: ['pb improve 12 "Let the user choose the columns"'],
  async run({ args: [card = '', text], options: { force }, perform }) {
    return cardsOutput([await perform('card.reopen', { card, as: 'improvement', text, force })])
  },
})
