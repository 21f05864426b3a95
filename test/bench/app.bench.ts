import { execFile } from 'node:child_process'
import path from 'node:path'
import { promisify } from 'node:util'
import { findElectron, SANDBOX_ARGUMENTS } from '../../build/electron-runtime.ts'
import { ensureBuilt } from '../../build/ensure-built.ts'
import { resourceFile } from '../../src/services/installation.ts'
import { appProcess, closeApps, launchApp } from '../e2e/helpers/app.ts'
import { trayOf } from '../e2e/helpers/app-tray.ts'
import { startDesktop } from '../e2e/helpers/desktop-session.ts'
import { REPOSITORY, Scratch } from '../helpers/scratch.ts'
import { fillBoard } from '../helpers/synthetic-board.ts'
import { type BenchOptions, bareStartMs, median, percentile, type Row } from './measure.ts'

const PROBE = path.join(import.meta.dirname, 'app-probe.cjs')
const CARD = '[data-num]'
const IDLE_MS = '20000'

/** A window or a tray and nothing else, drawn in the same way as the app's. */
const EMPTY_APP = `const { app, BrowserWindow, Menu, Tray } = require('electron')
if (process.platform === 'linux' && !require('fs').existsSync('/dev/dri')) app.disableHardwareAcceleration()
app.on('window-all-closed', () => {})
app.whenReady().then(() => {
  if (!process.argv.includes('--hidden')) new BrowserWindow({ width: 1360, height: 860 }).loadFile('index.html')
  if (!process.env.PROBE_IDLE_MS) return
  globalThis.tray = new Tray(${JSON.stringify(resourceFile('icons', 'tray-idle.png'))})
  tray.setContextMenu(Menu.buildFromTemplate([{ role: 'quit' }]))
})`

function emptyApp(scratch: Scratch) {
  const folder = scratch.folder('empty-app')
  folder.write('package.json', '{ "name": "empty" }')
  folder.write('index.js', EMPTY_APP)
  folder.write('index.html', '<!doctype html><p>Empty</p>')
  return folder.root
}

async function probe(scratch: Scratch, folder: string, env: Record<string, string>, ...args: string[]) {
  const startedAt = Date.now()
  const all = ['--require', PROBE, folder, ...SANDBOX_ARGUMENTS, ...args]
  const { stdout } = await promisify(execFile)(findElectron(), all, { env: appProcess(scratch, { env }).env })
  const figures = JSON.parse(/^probe (.*)/m.exec(stdout)[1])
  return { ...figures, milliseconds: figures.drawnAt - startedAt }
}

function ratioRow(what: string, own: number, base: number, target?: number, unit = 'ms'): Row {
  const measured = `${(own / base).toFixed(2)}x (${own.toFixed(own < 10 ? 1 : 0)} ${unit} against ${base.toFixed(0)})`
  return { what, measured, ...(target && { target: `${target}x`, met: own / base <= target }) }
}

async function* launchRows(runs: number) {
  const scratch = new Scratch()
  await fillBoard(scratch.project(), 5_000)
  const empty = emptyApp(scratch)
  const turns = []
  for (let run = 0; run < Math.min(runs, 9) + 2; run++) {
    const base = await probe(scratch, empty, { PROBE_SELECTOR: 'p' })
    turns.push([(await probe(scratch, REPOSITORY, { PROBE_SELECTOR: CARD })).milliseconds, base.milliseconds])
  }
  // The first two launches fill Chromium's code cache.
  const [own, base] = [0, 1].map((side) => median(turns.slice(2).map((turn) => turn[side])))
  yield ratioRow('Launch to a drawn 5,000-card board, against an empty window', own, base, 1.5)
}

async function* liveRows(runs: number, cards: number) {
  const scratch = new Scratch()
  const project = scratch.project()
  const other = scratch.project('other')
  for (const filled of [project, other]) await fillBoard(filled, cards)
  const steps = Array.from({ length: 2 * runs + 3 }, (_, step) => ['--subtask', `Step ${step}`])
  const { num } = project.json(['add', 'Timed', '--start', ...steps.flat()], { session: 'bench' })
  const { app, page } = await launchApp(scratch)
  await page.locator(`[data-num="${num}"] [data-pulse]`).waitFor()
  const size = `${cards.toLocaleString('en')} cards`

  const writes = []
  for (let step = 1; step <= steps.length; step++) {
    const tally = `${step}/${steps.length}`
    await page.waitForTimeout(300)
    const bare = bareStartMs(scratch.env, 1)
    await page.evaluate(
      ([selector, text]) => {
        window.drawnAt = new Promise((resolve) => {
          const observer = new MutationObserver(() => {
            if (!document.querySelector(selector)?.textContent.includes(text)) return
            observer.disconnect()
            requestAnimationFrame(() => setTimeout(() => resolve(Date.now())))
          })
          observer.observe(document.body, { subtree: true, childList: true, characterData: true })
        })
      },
      [`[data-num="${num}"] [data-pulse]`, tally],
    )
    const startedAt = Date.now()
    project.pb(['subtask', 'done', String(num), String(step)], { session: 'bench' })
    const endedAt = Date.now()
    const drawnAt = await page.evaluate(() => window.drawnAt)
    let tray = await trayOf(app)
    while (!tray.labels.some((label) => label.endsWith(` ${tally}`))) tray = await trayOf(app)
    const shownAt = Math.max(drawnAt, tray.changedAt)
    if (step > 3) writes.push({ bare, whole: shownAt - startedAt, after: shownAt - endedAt })
  }
  const bare = median(writes.map((write) => write.bare))
  const p95 = (part: string) =>
    percentile(
      writes.map((write) => write[part]),
      0.95,
    )
  yield ratioRow(`From the start of \`pb\` until tray and window show its write, p95, ${size}`, p95('whole'), bare, 3)
  yield ratioRow(`The same from the end of \`pb\`, ${size}`, p95('after'), bare)

  const timeRequests = async (root: string, operation: string, inputFor: (run: number) => object) => {
    const times = []
    for (let run = 0; run < runs; run++) {
      await page.waitForTimeout(root === project.root ? 500 : 100)
      const timed = async (request) => {
        const start = performance.now()
        const reply = await window.pulseboard.send(request)
        if (!reply.ok) throw new Error(reply.problem.message)
        return performance.now() - start
      }
      times.push(await page.evaluate(timed, { operation, input: inputFor(run), project: root }))
    }
    return median(times)
  }
  const requests = {
    'card.add': () => ({ title: 'Timed card', column: 'backlog' }),
    'card.move': (run: number) => ({ cards: [String(num)], column: run % 2 ? 'task' : 'backlog' }),
    'card.get': () => ({ card: String(num) }),
    'board.digest': () => ({}),
  }
  for (const [operation, inputFor] of Object.entries(requests)) {
    const time = await timeRequests(other.root, operation, inputFor)
    yield ratioRow(`\`${operation}\` over IPC, ${size}`, time, bare, cards === 100 ? 0.5 : undefined)
  }
  // The page renders a change to its own board before it hears the reply.
  const rendered = await timeRequests(project.root, 'card.move', requests['card.move'])
  yield ratioRow(`\`card.move\` over IPC with the board's rendering, ${size}`, rendered, bare)
  await closeApps()
}

async function* idleRows() {
  const scratch = new Scratch()
  for (let index = 0; index < 20; index++) await fillBoard(scratch.project(`project-${index}`), 500, { seed: index })
  const env = { PROBE_IDLE_MS: IDLE_MS }
  const [base, ...own] = [
    await probe(scratch, emptyApp(scratch), env, '--hidden'),
    await probe(scratch, REPOSITORY, env, '--hidden'),
    await probe(scratch, REPOSITORY, { ...env, PROBE_SELECTOR: CARD }),
  ]
  for (const [index, state] of ['started in the tray', 'after closing the window'].entries()) {
    const { cpuShare, mebibytes } = own[index]
    const measured = `${(100 * cpuShare).toFixed(2)}%`
    yield { what: `CPU with 20 projects, ${state}`, measured, target: '0.5%', met: cpuShare < 0.005 }
    yield ratioRow(
      `Memory with 20 projects, ${state}, against an empty tray app`,
      mebibytes,
      base.mebibytes,
      1.25,
      'MiB',
    )
  }
}

export async function* rows({ runs }: BenchOptions) {
  await ensureBuilt()
  const desktop = await startDesktop()
  process.env.PULSEBOARD_TEST_DESKTOP = JSON.stringify(desktop.env)
  try {
    yield* launchRows(runs)
    for (const cards of [100, 5_000]) yield* liveRows(runs, cards)
    yield* idleRows()
  } finally {
    await closeApps()
    desktop.stop()
  }
}
