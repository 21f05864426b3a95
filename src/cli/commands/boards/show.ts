import { defineCommand } from '../../command.ts'
import { cardPage } from '../../output/cards.ts'

export const command = defineCommand({
  usage: 'CARD',
  arity: [1, 1],
  options: { full: { help: 'Shorten nothing, and add the history and the tokens spent' } },
  examples: ['pb show 12', 'pb show CSV-EXPORT --full'],
  async run({ args: [card = ''], options, perform }) {
    const detail = await perform('card.get', { card })
    if (!options.full) return { json: detail.card, text: () => cardPage(detail, false) }
    // Counting tokens reads transcripts, which plain `show` has no time for.
    const [spent, { spendingLine }] = await Promise.all([
      perform('replay.tokens', { card }),
      import('../replay/tokens.ts'),
    ])
    return {
      json: detail.card,
      text: () => `${cardPage(detail, true)}${spent?.total ? `\n${spendingLine(spent)}` : ''}`,
    }
  },
})
