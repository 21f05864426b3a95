import { defineCommand } from '../../command.ts'
import { cardsOutput } from '../../output/cards.ts'
import { splitList } from './options.ts'

export const command = defineCommand({
  usage: 'CARD...',
  arity: [1, Infinity],
  options: {},
  examples: ['pb delete 12 13'],
  async run({ args, perform }) {
    const cards = await perform('card.delete', { cards: splitList(args) ?? [] })
    return cardsOutput(cards, 'pb restore CARD brings a card back.')
  },
})
