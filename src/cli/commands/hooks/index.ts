import type { CommandTable } from '../../command.ts'

export const hookCommands: CommandTable = {
  why: { summary: 'List the cards that a file was changed for', load: () => import('./why.ts') },
  hook: { summary: "Record an agent client's event; the client runs this", load: () => import('./hook.ts') },
}
