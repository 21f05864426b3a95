// Loaded into the main process of the app, and of the empty app that it is compared with. It prints one figure and quits.
const { app, BrowserWindow } = require('electron')
const { setTimeout: pause } = require('node:timers/promises')

const { PROBE_SELECTOR, PROBE_IDLE_MS } = process.env
const SETTLE_MS = 25_000

function report(figures) {
  console.log(`probe ${JSON.stringify(figures)}`)
  app.quit()
}

/** Resolves when the frame that holds the element has been drawn. */
async function drawn() {
  const contents = await new Promise((resolve) => app.once('web-contents-created', (_, made) => resolve(made)))
  await new Promise((resolve) => contents.once('dom-ready', resolve))
  await contents.mainFrame.executeJavaScript(`new Promise((resolve) => {
    const look = () => document.querySelector(${JSON.stringify(PROBE_SELECTOR)}) ? setTimeout(resolve) : requestAnimationFrame(look)
    requestAnimationFrame(look)
  })`)
}

async function idle() {
  for (const window of BrowserWindow.getAllWindows()) window.close()
  await pause(SETTLE_MS)
  const sum = (pick) => app.getAppMetrics().reduce((total, metrics) => total + pick(metrics), 0)
  const cpuSeconds = () => sum(({ cpu }) => cpu.cumulativeCPUUsage)
  const before = cpuSeconds()
  await pause(Number(PROBE_IDLE_MS))
  const cpuShare = ((cpuSeconds() - before) * 1000) / Number(PROBE_IDLE_MS)
  return { cpuShare, mebibytes: sum(({ memory }) => memory.workingSetSize) / 1024 }
}

const started = PROBE_SELECTOR ? drawn() : app.whenReady()
started.then(async () => report(PROBE_IDLE_MS ? await idle() : { drawnAt: Date.now() }))
