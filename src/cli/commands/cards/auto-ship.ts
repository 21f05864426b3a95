import { defineCommand } from '../../command.ts'
import { cardStatus } from '../../output/cards.ts'
import { FORCE } from './options.ts'

export const command = defineCommand({
  usage: '[CARD]',
  arity: [0, 1],
  details:
    "Without a card, it picks the one in progress or in review whose code, number or title the commits' subjects name.",
  options: {
    'since-ref': { value: 'REF', help: 'Use the commits after this one (default: the last commit only)' },
    'writeup-extra': { value: 'TEXT', stdin: true, help: 'Text to add below the commits' },
    apply: { help: 'Ship it; without this, only show the write-up' },
    ...FORCE,
  },
  examples: ['pb auto-ship', 'pb auto-ship 12 --since-ref main --apply'],
  async run({ args: [card], options, perform }) {
    const { apply, force, 'since-ref': sinceRef, 'writeup-extra': writeupExtra } = options
    const proposal = await perform('card.autoShip', { card, sinceRef, writeupExtra, apply, force })
    const next = proposal.applied ? [] : ['Nothing was changed. Add --apply to ship it with this write-up.']
    return { json: proposal, text: () => [cardStatus(proposal.card), proposal.writeup, ...next].join('\n') }
  },
})
