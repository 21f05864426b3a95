import { setTimeout as sleep } from 'node:timers/promises'
import { CLIENTS, startClient } from './clients.ts'
import type { Step } from './mock-model.ts'
import type { Project } from './scratch.ts'

/** One real Claude Code process that is given prompt after prompt. */
export async function converse(project: Project, script: Step[]) {
  const formats = ['--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose']
  const command = ['claude', '-p', ...formats, ...CLIENTS.claude.permissive(project.root)]
  const { child, output, model, finished } = await startClient('claude', project, { command, script, keepStdin: true })
  const turnsEnded = () => output.stdout.split('"type":"result"').length
  return {
    /** Waits for the end of the turn, and returns all that the model could read in its last request. */
    async say(content: string) {
      const before = turnsEnded()
      child.stdin.write(`${JSON.stringify({ type: 'user', message: { role: 'user', content } })}\n`)
      while (turnsEnded() === before) {
        if (child.exitCode !== null || child.signalCode !== null) throw new Error(`Claude Code ended: ${output.stderr}`)
        await sleep(20)
      }
      return model.requests.findLast(({ lane }) => lane === 'main')?.text ?? ''
    },
    end() {
      child.stdin.end()
      return finished
    },
  }
}
