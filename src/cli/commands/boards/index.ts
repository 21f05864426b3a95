import type { CommandTable } from '../../command.ts'

export const readingCommands: CommandTable = {
  show: { summary: 'Show one card', load: () => import('./show.ts') },
  list: { summary: 'List cards', load: () => import('./list.ts') },
  query: { summary: 'List chosen fields of cards as JSON', load: () => import('./query.ts') },
  digest: { summary: 'Sum up the board in a few lines', load: () => import('./digest.ts') },
  'prelaunch-check': {
    summary: 'Exit 9 while urgent cards are unfinished',
    load: () => import('./prelaunch-check.ts'),
  },
}

export const boardCommands: CommandTable = {
  init: { summary: 'Start a board for this project', load: () => import('./init.ts') },
  'board-new': { summary: 'Make a new project folder with a board', load: () => import('./board-new.ts') },
  where: { summary: "Print the path of this project's board", load: () => import('./where.ts') },
  column: { summary: 'List, add, rename, stack or remove columns', load: () => import('./column.ts') },
  config: { summary: "Show or change the board's settings", load: () => import('./config.ts') },
}

export const careCommands: CommandTable = {
  recover: { summary: 'List backups, or restore a damaged or deleted board', load: () => import('./recover.ts') },
  migrate: { summary: 'Bring the board file to the current format', load: () => import('./migrate.ts') },
  'repair-links': { summary: 'Remove dead links and complete one-sided ones', load: () => import('./repair-links.ts') },
}
