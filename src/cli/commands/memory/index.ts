import type { CommandTable } from '../../command.ts'

export const memoryCommands: CommandTable = {
  memory: {
    summary: "See which of Claude Code's memories are read, and what they cost",
    load: () => import('./memory.ts'),
  },
}
