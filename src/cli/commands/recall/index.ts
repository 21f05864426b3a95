import type { CommandTable } from '../../command.ts'

export const recallCommands: CommandTable = {
  recall: { summary: 'Find the cards that answer a question, archive included', load: () => import('./recall.ts') },
}
