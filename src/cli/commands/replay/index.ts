import type { CommandTable } from '../../command.ts'

export const replayCommands: CommandTable = {}
