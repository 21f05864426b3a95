import { defineCommand } from '../../command.ts'
import { cardPage } from '../../output/cards.ts'

export const command = defineCommand({
  usage: 'CARD',
  arity: [1, 1],
  options: { full: { help: 'Shorten nothing, and add the history' } },
  examples: ['pb show 12', 'pb show CSV-EXPORT --full'],
  async run({ args: [card = ''], options, perform }) {
    const detail = await perform('card.get', { card })
    return { json: detail.card, text: () => cardPage(detail, options.full ?? false) }
  },
})
