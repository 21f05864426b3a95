import { defineCommand } from '../../command.ts'
import { cardsOutput } from '../../output/cards.ts'
import { splitList } from './options.ts'

export const command = defineCommand({
  usage: 'CARD...',
  arity: [1, Infinity],
  options: {},
  examples: ['pb list --deleted', 'pb restore 12'],
  async run({ args, perform }) {
    return cardsOutput(await perform('card.restore', { cards: splitList(args) ?? [] }))
  },
})
