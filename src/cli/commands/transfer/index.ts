import type { CommandTable } from '../../command.ts'

export const transferCommands: CommandTable = {
  import: { summary: "Bring in another tool's board", load: () => import('./import.ts') },
  export: { summary: 'Write the board as HTML, Markdown, CSV or JSON', load: () => import('./export.ts') },
  wiki: { summary: 'Print the board as a Markdown report', load: () => import('./wiki.ts') },
}
