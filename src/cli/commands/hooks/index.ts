import type { CommandTable } from '../../command.ts'

export const hookCommands: CommandTable = {}
