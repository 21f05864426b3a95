import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { ClaudeLog } from '../helpers/claude-log.ts'
import { CLIENT_NAMES, CLIENTS, connectClient, runClient } from '../helpers/clients.ts'
import { PB, Scratch } from '../helpers/scratch.ts'

test.each(CLIENT_NAMES)('the log that %s really writes is replayed as its two pieces of work', async (client) => {
  const project = new Scratch().project()
  const { write, shell } = CLIENTS[client]
  const { sessionId } = await runClient(client, project, {
    prompt: 'Add a cart total and commit it',
    script: [
      write(project.path('cart.js'), 'x\n'),
      shell('git add -A && git commit -m Total'),
      'The cart has a total.',
    ],
  })
  await runClient(client, project, {
    resume: sessionId,
    prompt: 'Now add a footer with links',
    script: [write(project.path('footer.js'), 'y\n'), 'The footer is in.'],
  })

  expect(project.json(['replay']).added).toBe(2)
  expect(project.json(['show', '1'])).toMatchObject({
    title: 'Add a cart total',
    column: 'done',
    files: ['cart.js'],
    commits: [{ sha: project.git('rev-parse', 'HEAD') }],
    writeup: 'The cart has a total.',
    source: { id: sessionId },
  })
  expect(project.json(['show', '2'])).toMatchObject({ column: 'review', files: ['footer.js'] })
  expect([1, 2].map((num) => project.json(['tokens', String(num)]).messages)).toEqual([3, 2])
})

test('work that hooks have captured is not replayed, and its card has the tokens of the whole turn', async () => {
  const project = new Scratch().project()
  const { write, shell } = CLIENTS.claude
  connectClient('claude', project)
  await runClient('claude', project, {
    prompt: 'Add a cart total',
    script: [shell('ls'), write(project.path('cart.js'), 'x\n'), 'The cart has a total.'],
  })
  project.commit('Sum the basket')

  expect(project.json(['replay'])).toMatchObject({ added: 0, known: 1 })
  expect(project.json(['tokens', '1']).messages).toBe(3)
})

test('--polish rewrites only unchanged cards, with no tools, hooks, secrets or transcript', async () => {
  const project = new Scratch().project()
  const { home, userFolder } = project.scratch
  const log = new ClaudeLog(project, { hoursAgo: 1 })
  for (const name of ['search', 'footer', 'login'])
    log.prompt(`Add the ${name} page, PASSWORD=swordfish`).edit(`${name}.js`).reply('Done.')
  const hookTrace = path.join(home, 'hook-ran')
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: `touch "${hookTrace}"` }] }] }
  fs.writeFileSync(path.join(home, '.claude', 'settings.json'), JSON.stringify({ hooks }))
  fs.writeFileSync(path.join(home, '.claude', 'CLAUDE.md'), 'My private instructions')
  const answer = [
    { num: 1, title: 'Add product search', writeup: 'Shoppers can search.' },
    { num: 2, title: 'Too late', writeup: 'Edited meanwhile.' },
    { num: 3, title: 'x'.repeat(500), writeup: 7 },
  ]
  const editThenAnswer = () => {
    project.json(['update', '2', '--title', 'Mine'])
    return `\`\`\`json\n${JSON.stringify(answer)}\n\`\`\``
  }
  const logFile = path.join(userFolder, 'polish.log')
  // The shell keeps the model within reach until the detached process has ended.
  const polishAndWait = '"$0" "$1" replay --polish && until grep -qE "Finished|Stopped" "$2"; do sleep 0.1; done'
  const run = await runClient('claude', project, {
    command: ['sh', '-c', polishAndWait, process.execPath, PB, logFile],
    script: { main: [], side: [editThenAnswer] },
  })

  expect(run.stderr).toContain('--polish sends 3 cards')
  expect(fs.readFileSync(logFile, 'utf8')).toContain('polished 1 of 3')
  expect(run.requests).toHaveLength(1)
  const [{ body, text }] = run.requests
  expect([body.model, body.tools ?? []]).toEqual([expect.stringContaining('haiku'), []])
  expect(text).not.toMatch(/swordfish|My private instructions/)
  expect(project.json(['show', '1'])).toMatchObject({ title: 'Add product search', writeup: 'Shoppers can search.' })
  expect([2, 3].map((num) => project.json(['show', String(num)]).title)).toEqual([
    'Mine',
    expect.stringContaining('login'),
  ])
  expect(fs.existsSync(hookTrace)).toBe(false)
  const logs = fs.readdirSync(path.join(home, '.claude', 'projects'), { recursive: true, encoding: 'utf8' })
  expect(logs.filter((name) => name.endsWith('.jsonl'))).toHaveLength(1)
})
