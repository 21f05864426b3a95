import type { CommandTable } from '../../command.ts'

export const desktopCommands: CommandTable = {
  open: { summary: 'Open the board, or one card, in the app or the browser', load: () => import('./open.ts') },
  board: { summary: 'Draw the board in the terminal', load: () => import('./board.ts') },
  serve: { summary: 'Serve the board to a browser, without the app', load: () => import('./serve.ts') },
}
