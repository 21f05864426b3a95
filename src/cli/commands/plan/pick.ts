import { usageProblem } from '../../arguments.ts'
import { defineCommand } from '../../command.ts'
import { cardPage } from '../../output/cards.ts'
import { READY_OPTIONS, readyFilterIn } from './options.ts'

const MINUTES_IN = { s: 1 / 60, m: 1, h: 60, d: 24 * 60 }

function minutesIn(duration: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?)\s*([smhd])?$/.exec(duration.trim().toLowerCase()) ?? []
  if (!amount) throw usageProblem(`--lease takes a time such as 30s, 15m or 2h, not "${duration}".`)
  return Number(amount) * MINUTES_IN[(unit ?? 'm') as keyof typeof MINUTES_IN]
}

export const command = defineCommand({
  usage: '--claim NAME',
  arity: [0, 0],
  details:
    'One transaction finds, claims and starts the card, so no two claimants get the same one. Give the same --claim ' +
    'NAME to later commands: each renews the lease. Exits 4 when no card is ready.',
  options: {
    ...READY_OPTIONS,
    lease: { value: 'TIME', help: 'How long the claim outlasts your last command (default: 1h)' },
    pid: { value: 'PID', number: true, help: 'Hold the claim for as long as this process runs, in place of a lease' },
  },
  examples: ['pb pick --claim worker-1 --tag api', 'pb pick --claim night-shift --pid $$ --json'],
  async run({ options, perform }) {
    const leaseMinutes = options.lease === undefined ? undefined : minutesIn(options.lease)
    const card = await perform('plan.pick', { ...readyFilterIn(options), leaseMinutes, pid: options.pid })
    return { json: card, text: () => cardPage({ card, links: [] }, false) }
  },
})
