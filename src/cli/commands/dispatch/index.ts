import type { CommandTable } from '../../command.ts'

export const dispatchCommands: CommandTable = {}
