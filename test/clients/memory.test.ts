import fs from 'node:fs'
import { expect, test } from 'vitest'
import { CLIENTS, connectClient, runClient, SUBAGENT_MARK } from '../helpers/clients.ts'
import { Memories } from '../helpers/memories.ts'
import { Scratch } from '../helpers/scratch.ts'

test('the orbits count what the real client read, and the cut is where it cuts', async () => {
  const project = new Scratch().project()
  const memories = new Memories(project)
  for (const name of ['read', 'cat', 'grep', 'listed', 'delegated']) memories.add(name, `Text of ${name}`)
  fs.appendFileSync(memories.path('MEMORY.md'), '<!-- not counted -->\n')
  fs.appendFileSync(memories.path('MEMORY.md'), Array.from({ length: 200 }, (_, n) => `- note ${n}.\n`).join(''))
  connectClient('claude', project)
  const read = (name: string) => ({ tool: 'Read', input: { file_path: memories.path(`${name}.md`) } })
  const grep = (name: string, mode: string) => ({
    tool: 'Grep',
    input: { pattern: `Text of ${name}`, path: memories.folder, output_mode: mode },
  })
  const delegate = { description: 'Look', prompt: `${SUBAGENT_MARK} look`, run_in_background: false }
  const main = [
    [read('read'), read('later')],
    CLIENTS.claude.shell(`cat ${memories.path('cat.md')}`),
    grep('grep', 'content'),
    grep('listed', 'files_with_matches'),
    { tool: 'Agent', input: delegate },
  ]
  const flags = ['--allowedTools', 'Grep,Read,Agent,Bash']
  const run = await runClient('claude', project, {
    prompt: 'Look around',
    flags,
    script: { main, subagent: [read('delegated')] },
  })
  await runClient('claude', project, {
    prompt: 'Go on',
    resume: run.sessionId,
    flags: ['--fork-session'],
    script: ['Yes.'],
  })
  memories.write('later.md', 'Written after the read that failed')

  const counts = project.json(['memory', 'list']).map(({ name, readSessions }) => [name, readSessions])
  expect(Object.fromEntries(counts)).toEqual({ read: 1, cat: 1, grep: 1, delegated: 1, listed: 0, later: 0 })
  const { projects, ledger } = project.json(['memory', 'health'])
  expect(run.lastSeen).toContain(projects[0].loaded.at(-1).text)
  expect(run.lastSeen).not.toContain(`\n${projects[0].pastCut[0].text}\n`)
  expect(ledger.projects[0].estimated.brief).toBeGreaterThan(0)
})
