import type { CommandTable } from '../../command.ts'

export const transferCommands: CommandTable = {
  import: { summary: "Bring in another tool's board", load: () => import('./import.ts') },
}
