import fs from 'node:fs'
import { expect, test } from 'vitest'
import { CLIENT_NAMES, CLIENTS, hold, runClient, startClient } from '../helpers/clients.ts'
import { Scratch } from '../helpers/scratch.ts'

test.each(CLIENT_NAMES)('%s follows the script, waits while it is held, and has only loopback', async (client) => {
  const project = new Scratch().repository()
  const { write, shell } = CLIENTS[client]
  const pause = hold(shell('git add -A && git commit -qm "Add the total" && echo "devices:$(grep -c : /proc/net/dev)"'))
  const run = await startClient(client, project, { script: [write(project.path('cart.js'), 'total\n'), pause.step] })

  await Promise.race([pause.reached, run.finished])
  expect(fs.readFileSync(project.path('cart.js'), 'utf8')).toBe('total\n')
  expect(project.git('log', '-1', '--format=%s')).toBe('Start')
  pause.release()

  const { status, lastSeen, sessionId } = await run.finished
  expect(status).toBe(0)
  expect(lastSeen).toContain('devices:1')
  expect(project.git('log', '-1', '--format=%s')).toBe('Add the total')

  const resumed = await runClient(client, project, { resume: sessionId, script: [CLIENTS[client].usageLimit()] })
  expect(resumed.lastSeen).toContain('devices:1')
  expect(resumed.status).not.toBe(0)
})
