import type { CommandTable } from '../../command.ts'

export const planCommands: CommandTable = {
  ready: { summary: 'List the cards that can be started now, best first', load: () => import('./ready.ts') },
  pick: { summary: 'Claim and start the best ready card', load: () => import('./pick.ts') },
  heartbeat: { summary: 'Renew the lease on your cards', load: () => import('./heartbeat.ts') },
  release: { summary: 'Give a card back, or hand it on with a note', load: () => import('./release.ts') },
  plan: { summary: 'Show milestones, parents and what waits for what', load: () => import('./plan.ts') },
}
