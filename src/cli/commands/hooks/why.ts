import type { CardView } from '../../../core/board/card-view.ts'
import { localDay } from '../../../core/dates.ts'
import { oneLine, shorten } from '../../../core/text.ts'
import { defineCommand } from '../../command.ts'
import { cardStatus } from '../../output/cards.ts'
import { paint } from '../../output/terminal.ts'

const DEFAULT_LIMIT = 5
const REASON_LENGTH = 200

function entryOf(card: CardView): string {
  const line = (label: string, text: string): string[] =>
    text ? [`  ${paint('dim', `${label}:`)} ${shorten(oneLine(text), REASON_LENGTH)}`] : []
  return [
    `${cardStatus(card)} ${paint('dim', localDay(card.doneAt ?? card.updatedAt))}`,
    ...line('Asked', card.origin === card.title ? '' : card.origin),
    ...line('Outcome', card.writeup),
    ...line('Commits', card.commits.map(({ sha }) => sha.slice(0, 7)).join(' ')),
  ].join('\n')
}

export const command = defineCommand({
  usage: 'FILE',
  arity: [1, 1],
  details:
    'Latest first, archive included. A folder stands for the files in it, and a bare name for any file so named.',
  options: { limit: { value: 'N', number: true, help: `At most this many cards (default: ${DEFAULT_LIMIT})` } },
  examples: ['pb why src/cart.ts', 'pb why src/checkout --limit 20'],
  async run({ args: [file = ''], options, perform }) {
    const limit = options.limit ?? DEFAULT_LIMIT
    const { cards, more } = await perform('card.byFile', { file, limit })
    const rest = more ? [`There are more: add --limit ${4 * limit || DEFAULT_LIMIT}`] : []
    return { json: cards, text: () => [...cards.map(entryOf), ...rest].join('\n') || `No card lists ${file}.` }
  },
})
