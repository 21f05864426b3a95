import type { CommandTable } from '../../command.ts'

export const syncCommands: CommandTable = {
  sync: { summary: 'Keep the board on a git branch, shared with other machines', load: () => import('./sync.ts') },
  merge: { summary: 'Merge two versions of a board file, as a git merge driver', load: () => import('./merge.ts') },
}
