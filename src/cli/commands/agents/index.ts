import type { CommandTable } from '../../command.ts'

export const agentCommands: CommandTable = {
  setup: { summary: 'Connect a coding agent to your boards, or remove it', load: () => import('./setup.ts') },
  doctor: { summary: 'Run what set-up installed, and say how to mend what fails', load: () => import('./doctor.ts') },
  mcp: { summary: 'Serve the board to an agent over MCP', load: () => import('./mcp.ts') },
}
