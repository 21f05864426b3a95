import type { CommandTable } from '../../command.ts'

export const agentCommands: CommandTable = {}
