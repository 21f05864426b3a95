import type { LinkType } from '../../../core/board/model.ts'
import { defineCommand } from '../../command.ts'
import { cardsOutput } from '../../output/cards.ts'

export const command = defineCommand({
  usage: 'CARD OTHER',
  arity: [2, 2],
  options: {
    type: { value: 'TYPE', help: 'related (default), depends-on (CARD needs OTHER) or parent (OTHER holds CARD)' },
  },
  examples: ['pb link 12 7', 'pb link 12 7 --type depends-on'],
  async run({ args: [card = '', other = ''], options, perform }) {
    return cardsOutput([await perform('card.link', { card, other, type: options.type as LinkType | undefined })])
  },
})
