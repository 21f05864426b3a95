import { defineCommand } from '../../command.ts'
import { cardList } from '../../output/cards.ts'
import { print } from '../../output/terminal.ts'
import { FILTER_OPTIONS, filterIn, howToGetMore } from './filters.ts'

const DEFAULT_LIMIT = 30

export const command = defineCommand({
  usage: '',
  arity: [0, 0],
  details: `Cards in progress come first and finished ones last. ${DEFAULT_LIMIT} are shown unless you ask for more.`,
  options: FILTER_OPTIONS,
  examples: ['pb list', 'pb list --column done --since-days 7', 'pb list --all --json'],
  async run({ options, json, perform }) {
    const filter = filterIn(options, DEFAULT_LIMIT)
    const { cards, more } = await perform('card.list', filter)
    if (more && json) print(howToGetMore(filter), 2)
    return { json: cards, text: () => `${cardList(cards) || 'No cards.'}${more ? `\n${howToGetMore(filter)}` : ''}` }
  },
})
