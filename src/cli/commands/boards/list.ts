import type { OperationContext } from '../../../services/operations/context.ts'
import { perform } from '../../../services/operations/index.ts'
import { defineCommand, type Output } from '../../command.ts'
import { cardList } from '../../output/cards.ts'
import { print } from '../../output/terminal.ts'
import { FILTER_OPTIONS, filterIn, howToGetMore } from './filters.ts'

const DEFAULT_LIMIT = 30

export const command = defineCommand({
  usage: '',
  arity: [0, 0],
  details: `Cards in progress come first and finished ones last. ${DEFAULT_LIMIT} are shown unless you ask for more.`,
  options: {
    ...FILTER_OPTIONS,
    watch: { short: 'w', help: 'List again on each change; with --json, the full list as one array a line' },
  },
  examples: ['pb list', 'pb list --column done --since-days 7', 'pb list --all --json', 'pb list --json --watch'],
  async run({ options, json, context }) {
    // A supervisor would take a card that is cut off for one that has gone.
    const filter = filterIn({ ...options, all: options.all || (options.watch && json) }, DEFAULT_LIMIT)
    const list = async (reader: OperationContext): Promise<Output> => {
      const { cards, more } = await perform('card.list', filter, reader)
      if (more && json && !options.watch) print(howToGetMore(filter), 2)
      return { json: cards, text: () => `${cardList(cards) || 'No cards.'}${more ? `\n${howToGetMore(filter)}` : ''}` }
    }
    return options.watch ? (await import('../desktop/watch.ts')).printChanges(context, json, list) : list(context)
  },
})
