import { HOOK_CLIENTS } from '../../../core/agents/hook-table.ts'
import { usageProblem } from '../../arguments.ts'
import { defineCommand } from '../../command.ts'
import { answerHook } from './answer.ts'

export const command = defineCommand({
  usage: HOOK_CLIENTS.join('|'),
  arity: [1, 1],
  details: 'The event comes as JSON on standard input. It always exits 0. Install it with pb setup.',
  options: { verbose: { help: 'Say why an event could not be recorded' } },
  examples: [`echo '{"hook_event_name":"SessionStart","session_id":"trial"}' | pb hook claude`],
  async run({ args: [name], options }) {
    const client = HOOK_CLIENTS.find((known) => known === name)
    if (!client) throw usageProblem(`The clients are: ${HOOK_CLIENTS.join(', ')}.`)
    await answerHook(client).catch((error: unknown) => {
      if (options.verbose) throw error
    })
    return undefined
  },
})
