import type { CommandTable } from '../../command.ts'

export const replayCommands: CommandTable = {
  replay: { summary: "Rebuild cards from agents' past sessions and git", load: () => import('./replay.ts') },
  tokens: { summary: 'Show the tokens that were spent on a card', load: () => import('./tokens.ts') },
}
