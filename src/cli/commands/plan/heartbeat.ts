import { defineCommand } from '../../command.ts'

export const command = defineCommand({
  usage: '[CARD] --claim NAME',
  arity: [0, 1],
  details: 'With a card, it exits 3 if that card is no longer yours. Without, it exits 4 if none is.',
  options: {},
  examples: ['pb heartbeat 12 --claim worker-1'],
  async run({ args: [card], perform }) {
    const held = await perform('plan.heartbeat', { card })
    return { json: held, text: () => `Renewed ${held.map(({ num }) => `#${num}`).join(', ')}.` }
  },
})
