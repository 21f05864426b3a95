import { defineCommand } from '../../command.ts'

export const command = defineCommand({
  usage: '',
  arity: [0, 0],
  details: 'An agent client starts this and talks to it on standard input and output. It exits with its client.',
  options: {},
  examples: ['pb setup claude --mcp', 'pb mcp --board ~/shop'],
  async run({ context: { cwd, board } }) {
    const { serve } = await import('../../mcp/server.ts')
    await serve({ cwd, board })
    return undefined
  },
})
