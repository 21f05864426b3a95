import { textFromStdin } from '../../arguments.ts'
import { defineCommand } from '../../command.ts'
import { cardsOutput } from '../../output/cards.ts'

export const command = defineCommand({
  usage: 'CARD TEXT',
  arity: [2, 2],
  details: 'A TEXT of - is read from standard input.',
  options: {},
  examples: ['pb comment 12 "Use semicolons: finance opens this in Excel"'],
  async run({ args: [card = '', text = ''], perform }) {
    return cardsOutput([await perform('card.comment', { card, text: text === '-' ? textFromStdin() : text })])
  },
})
