import type { CommandTable } from '../../command.ts'

export const insightCommands: CommandTable = {
  metrics: { summary: 'Show throughput, cycle time, ageing work and bug bounces', load: () => import('./metrics.ts') },
}
