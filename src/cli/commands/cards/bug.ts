import { defineCommand } from '../../command.ts'
import { cardsOutput } from '../../output/cards.ts'
import { FORCE } from './options.ts'

export const command = defineCommand({
  usage: 'CARD [REASON]',
  arity: [1, 2],
  details: 'The card goes back in progress with the tag "bug" and a fix subtask. Its earlier write-ups are kept.',
  options: { reason: { value: 'TEXT', stdin: true, help: 'What is wrong' }, ...FORCE },
  examples: ['pb bug 12 --reason "The export drops the last row"'],
  async run({ args: [card = '', text], options: { reason, force }, perform }) {
    return cardsOutput([await perform('card.reopen', { card, as: 'bug', text: reason ?? text, force })])
  },
})
