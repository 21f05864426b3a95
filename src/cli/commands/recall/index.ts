import type { CommandTable } from '../../command.ts'

export const recallCommands: CommandTable = {}
