import { defineCommand } from '../../command.ts'
import { cardLine } from '../../output/cards.ts'
import { READY_OPTIONS, readyFilterIn } from './options.ts'

export const command = defineCommand({
  usage: '',
  arity: [0, 0],
  details:
    'A card is ready when all its prerequisites and children are finished, and no live claimant holds it. The order is ' +
    'by class of service (expedite, fixed-date, standard, intangible), then priority, then age.',
  options: {
    ...READY_OPTIONS,
    limit: { value: 'N', number: true, help: 'At most this many (default: 20)' },
    all: { help: 'No limit' },
  },
  examples: ['pb ready', 'pb ready --tag api'],
  async run({ options, perform }) {
    const limit = options.limit ?? (options.all ? undefined : 20)
    const { cards, more } = await perform('plan.ready', { ...readyFilterIn(options), limit })
    const ending = more ? ['There are more: add --all.'] : cards.length === 0 ? ['No card is ready.'] : []
    return { json: cards, text: () => [...cards.map(cardLine), ...ending].join('\n') }
  },
})
