import type { LinkType } from '../../../core/board/model.ts'
import { defineCommand } from '../../command.ts'
import { cardsOutput } from '../../output/cards.ts'

export const command = defineCommand({
  usage: 'CARD OTHER',
  arity: [2, 2],
  options: { type: { value: 'TYPE', help: 'Only links of this type: related, depends-on or parent' } },
  examples: ['pb unlink 12 7'],
  async run({ args: [card = '', other = ''], options, perform }) {
    return cardsOutput([await perform('card.unlink', { card, other, type: options.type as LinkType | undefined })])
  },
})
