import { SETUP_MESSAGES } from '../../../core/agents/setup-messages.ts'
import { CLIENT_NAMES, FINDING_LEVELS, SETUP_CLIENTS, type SetupClient } from '../../../core/agents/setup-terms.ts'
import { defineCommand } from '../../command.ts'
import { paint } from '../../output/terminal.ts'

const MARKS = { ok: paint('green', '✓'), warning: paint('yellow', '!'), failed: paint('red', '✗') }

export const command = defineCommand({
  usage: '[CLIENT]',
  arity: [0, 1],
  details: 'The hook, pb and the MCP server are run on a throwaway board. It exits 1 if anything fails.',
  options: {},
  examples: ['pb doctor', 'pb doctor codex'],
  async run({ args: [name], perform }) {
    const found = await perform('agent.doctor', { client: name?.toLowerCase() as SetupClient | undefined })
    const findings = found.map((finding) => {
      const [text, fix = null] = SETUP_MESSAGES.en.findings[finding.kind](finding.client)
      return { ...finding, level: FINDING_LEVELS[finding.kind], text, fix }
    })
    const lines = findings.flatMap(({ client, level, text, detail, fix }, index) => [
      ...(findings[index - 1]?.client === client ? [] : [paint('bold', CLIENT_NAMES[client])]),
      `  ${MARKS[level]} ${text}${detail && `: ${paint('dim', detail)}`}`,
      ...(fix ? [`    → ${fix}`] : []),
    ])
    return {
      json: findings,
      text: () => lines.join('\n') || `No agent client was found. To connect one: pb setup ${SETUP_CLIENTS.join('|')}`,
      exitCode: findings.some(({ level }) => level === 'failed') ? 1 : 0,
    }
  },
})
