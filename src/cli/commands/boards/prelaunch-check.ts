import { counted } from '../../../core/text.ts'
import { defineCommand } from '../../command.ts'
import { cardName, some } from '../../output/cards.ts'

const LAUNCH_BLOCKED = 9

export const command = defineCommand({
  usage: '',
  arity: [0, 0],
  details:
    'A critical or mid card blocks while it is in Super urgent, or has been started from there and is not finished.',
  options: { count: { help: 'Print only how many there are' } },
  examples: ['pb prelaunch-check && npm publish'],
  async run({ options, perform }) {
    const cards = await perform('board.launchBlockers', {})
    const count = cards.length
    const report = (): string =>
      count === 0
        ? 'Clear to launch.'
        : [`Launch is blocked by ${counted(count, 'card')}:`, ...some(cards, 30, cardName)].join('\n')
    return {
      json: { blocked: count > 0, count, cards },
      text: () => (options.count ? String(count) : report()),
      exitCode: count > 0 ? LAUNCH_BLOCKED : 0,
    }
  },
})
