import type { CommandTable } from '../../command.ts'

export const dispatchCommands: CommandTable = {
  queue: { summary: 'Approve cards for the dispatcher to work on', load: () => import('./queue.ts') },
  unqueue: { summary: 'Take cards away from the dispatcher', load: () => import('./unqueue.ts') },
  dispatch: { summary: 'Run agents on the queued cards, and review their work', load: () => import('./dispatch.ts') },
}
