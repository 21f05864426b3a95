import type { CommandTable } from '../../command.ts'

export const recallCommands: CommandTable = {
  recall: {
    summary: 'Find the cards and memories that answer a question, archive included',
    load: () => import('./recall.ts'),
  },
}
