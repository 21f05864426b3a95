import { outputFor, sightingIn } from '../../../core/agents/clients/index.ts'
import { HOOK_CLIENTS } from '../../../core/agents/hook-table.ts'
import { runHook } from '../../../services/agents/hook.ts'
import { readStdin, usageProblem } from '../../arguments.ts'
import { defineCommand } from '../../command.ts'
import { printJson } from '../../output/terminal.ts'

/** The event of a write carries the whole file, twice. */
const MOST_INPUT_BYTES = 128 * 1024 * 1024

export const command = defineCommand({
  usage: HOOK_CLIENTS.join('|'),
  arity: [1, 1],
  details: 'The event comes as JSON on standard input. It always exits 0. Install it with pb setup.',
  options: { verbose: { help: 'Say why an event could not be recorded' } },
  examples: [`echo '{"hook_event_name":"SessionStart","session_id":"trial"}' | pb hook claude`],
  async run({ args: [name], options, context }) {
    const client = HOOK_CLIENTS.find((known) => known === name)
    if (!client) throw usageProblem(`The clients are: ${HOOK_CLIENTS.join(', ')}.`)
    try {
      // Read in any case, so that the client does not write to a closed pipe.
      const seen = sightingIn(client, JSON.parse(readStdin(MOST_INPUT_BYTES)))
      if (!seen || process.env.PULSEBOARD_NO_HOOKS === '1') return undefined
      const sighting = {
        ...seen,
        cwd: seen.cwd || context.cwd,
        session: process.env.PULSEBOARD_SESSION || seen.session,
      }
      const reply = await runHook(client, sighting, process.env)
      if (reply) printJson(outputFor(client, sighting, reply))
    } catch (error) {
      // Some clients show whatever a hook prints, at every event.
      if (options.verbose) throw error
    }
    return undefined
  },
})
