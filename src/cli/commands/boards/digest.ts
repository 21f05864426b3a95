import type { Digest } from '../../../api/operations/board.ts'
import type { CardSummary } from '../../../core/board/card-view.ts'
import { localDay } from '../../../core/dates.ts'
import { defineCommand } from '../../command.ts'
import { cardName, some } from '../../output/cards.ts'
import { paint } from '../../output/terminal.ts'

const SHOWN = 5

export function digestText({ name, counts, inProgress, lastShipped, launchBlockers, dropped }: Digest): string {
  const filled = Object.entries(counts).filter(([, count]) => count > 0)
  const line = <Item extends CardSummary>(label: string, cards: Item[], format: (card: Item) => string): string[] =>
    cards.length > 0 ? [`${label}: ${some(cards, SHOWN, format).join('; ')}`] : []
  return [
    `${paint('bold', name)}: ${filled.map(([column, count]) => `${column} ${count}`).join(', ') || 'no cards yet'}`,
    ...line(
      'In progress',
      inProgress,
      ({ progress: { done, total }, ...card }) => `${cardName(card)}${total > 0 ? ` ${done}/${total}` : ''}`,
    ),
    ...line('Last shipped', lastShipped ? [lastShipped] : [], (card) => `${cardName(card)} (${localDay(card.doneAt)})`),
    ...line('Blocking launch', launchBlockers, cardName),
    ...line('Removed by an outside edit or a sync (pb restore CARD)', dropped, cardName),
  ].join('\n')
}

export const command = defineCommand({
  usage: '',
  arity: [0, 0],
  options: {},
  examples: ['pb digest'],
  async run({ perform }) {
    const digest = await perform('board.digest', {})
    return { json: digest, text: () => digestText(digest) }
  },
})
