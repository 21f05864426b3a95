import type { Page } from '@playwright/test'
import { ensureBuilt } from '../../build/ensure-built.ts'
import { closeApps, launchApp } from '../e2e/helpers/app.ts'
import { startDesktop } from '../e2e/helpers/desktop-session.ts'
import { growGalaxy } from '../helpers/memories.ts'
import { Scratch } from '../helpers/scratch.ts'
import { record } from './frames.bench.ts'
import { percentile, type Row } from './measure.ts'

const TARGET_FPS = 30
const FREEZE_MS = 200

async function open(page: Page) {
  await page.getByRole('button', { name: 'See what your agent remembers' }).click()
  await page.locator('canvas[aria-busy=false]').waitFor({ timeout: 120_000 })
  await page.waitForTimeout(1000)
}

/** One event in every frame, from inside the page, so that each counted frame is a drawn one. */
const inEachFrame = (event: string) => async (page: Page) => {
  await page.evaluate(`(async () => {
    const canvas = document.querySelector('[role=application]')
    for (let frame = 0; frame < 120; frame++) {
      const back = Math.floor(frame / 30) % 2 === 1
      canvas.dispatchEvent(${event})
      await new Promise(requestAnimationFrame)
    }
  })()`)
}

const GESTURES = {
  Zoom: inEachFrame(`new WheelEvent('wheel', { deltaY: back ? 25 : -25, clientX: 700, clientY: 400 })`),
  Pan: inEachFrame(`new KeyboardEvent('keydown', { key: frame % 4 < 2 ? 'ArrowLeft' : 'ArrowRight' })`),
}

const COUNT_DRAWS = `new Promise((resolve) => {
  let draws = 0
  const { clearRect } = CanvasRenderingContext2D.prototype
  CanvasRenderingContext2D.prototype.clearRect = function (...area) { draws++; clearRect.apply(this, area) }
  setTimeout(() => resolve(draws), 2000)
})`

export async function* rows(): AsyncGenerator<Row> {
  await ensureBuilt()
  const desktop = await startDesktop()
  process.env.PULSEBOARD_TEST_DESKTOP = JSON.stringify(desktop.env)
  try {
    const scratch = new Scratch()
    growGalaxy(scratch, { memories: 5_000, links: 11_000, sessions: 1_500 })
    const { page } = await launchApp(scratch)
    const longest = Math.max(0, ...(await record(page, open)).tasks)
    yield {
      what: 'Open a map of 5,000 stars and 11,000 links',
      measured: `longest task ${longest} ms`,
      target: `no task over ${FREEZE_MS} ms`,
      met: longest <= FREEZE_MS,
    }
    for (const [name, gesture] of Object.entries(GESTURES)) {
      const { gaps } = await record(page, gesture)
      const fps = Math.round((1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap))
      const measured = `${fps} fps (p95 frame ${percentile(gaps, 0.95).toFixed(0)} ms)`
      yield { what: `${name}, 5,000 stars`, measured, target: `${TARGET_FPS} fps`, met: fps >= TARGET_FPS }
    }
    await page.waitForTimeout(1000)
    const draws = await page.evaluate(COUNT_DRAWS)
    yield { what: 'The map at rest for 2 s', measured: `${draws} draws`, target: 'none', met: draws === 0 }
  } finally {
    await closeApps()
    desktop.stop()
  }
}
