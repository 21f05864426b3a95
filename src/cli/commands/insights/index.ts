import type { CommandTable } from '../../command.ts'

export const insightCommands: CommandTable = {}
