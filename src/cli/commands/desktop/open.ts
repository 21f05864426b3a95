import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import openInBrowser from 'open'
import { Problem } from '../../../core/problem.ts'
import { cliFile } from '../../../services/installation.ts'
import { hasDisplay, launchApp } from '../../../services/live/app-launcher.ts'
import { userFolder } from '../../../services/projects/user-folder.ts'
import { lastingAddress, launchAddress } from '../../../services/server/addresses.ts'
import { servedPort } from '../../../services/server/ports.ts'
import { makePrivateFolder } from '../../../services/storage/atomic-write.ts'
import { defineCommand } from '../../command.ts'
import { paint } from '../../output/terminal.ts'
import { projectToShow } from './project.ts'

const IDLE_MINUTES = 30

/** Starts a `pb serve` that outlives this command, and gives its port. */
async function startServer(root: string | null): Promise<number> {
  const args = ['serve', '--json', '--idle-minutes', String(IDLE_MINUTES), ...(root ? ['--board', root] : [])]
  makePrivateFolder(userFolder())
  const child = spawn(process.execPath, [cliFile('pb.cjs'), ...args], {
    // Anywhere but the project, whose folder the server would otherwise keep busy.
    cwd: root ? userFolder() : undefined,
    detached: true,
    windowsHide: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  child.unref()
  for await (const line of createInterface(child.stdout)) {
    child.stdout.destroy()
    const { url, error } = JSON.parse(line)
    if (error) throw new Problem(error.code, error.message, { fix: error.fix })
    return Number(new URL(url).port)
  }
  throw new Problem('failed', 'The server did not start.', { fix: 'pb serve' })
}

async function showInBrowser(address: string): Promise<boolean> {
  // Without a display only WSL and an editor's remote terminal have a browser to reach.
  if (!hasDisplay() && !process.env.WSL_DISTRO_NAME && !process.env.BROWSER) return false
  return openInBrowser(address).then(Boolean, () => false)
}

export const command = defineCommand({
  usage: '[CARD]',
  arity: [0, 1],
  details:
    'Opens the app if it has run on this machine, and otherwise the browser. A server that is started for the ' +
    `browser ends ${IDLE_MINUTES} minutes after its last tab is closed.`,
  options: { browser: { help: 'Use the browser even where the app is installed' } },
  examples: ['pb open', 'pb open 12', 'pb open --browser'],
  async run({ args: [reference], options, context, perform }) {
    const card = reference && String((await perform('card.get', { card: reference })).card.num)
    const root = await projectToShow(context)
    if (!options.browser && (await launchApp({ project: root ?? undefined, card }))) {
      return { json: { opened: 'app', url: null }, text: () => 'Opened in the app.' }
    }
    const port = (root && servedPort(root)) || (await startServer(root))
    const isShown = await showInBrowser(await launchAddress(port, card))
    const url = await lastingAddress(port, card)
    const lead = isShown ? 'Opening in the browser:' : 'There is no browser to start here. Open this address:'
    return { json: { opened: isShown ? 'browser' : null, url }, text: () => `${lead}\n${paint('cyan', url)}` }
  },
})
