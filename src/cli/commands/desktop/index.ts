import type { CommandTable } from '../../command.ts'

export const desktopCommands: CommandTable = {}
