import type { Page } from '@playwright/test'
import { ensureBuilt } from '../../build/ensure-built.ts'
import { counted } from '../../src/core/text.ts'
import { closeApps } from '../e2e/helpers/app.ts'
import { columnIn, grab, launchBoard, pointIn } from '../e2e/helpers/board.ts'
import { startDesktop } from '../e2e/helpers/desktop-session.ts'
import { Scratch } from '../helpers/scratch.ts'
import { fillBoard } from '../helpers/synthetic-board.ts'
import { median, percentile, type Row } from './measure.ts'

const BOARDS = [
  { label: '5,000 cards, 90% finished', finishedShare: 0.9 },
  { label: '5,000 open cards', finishedShare: 0 },
]
const TARGET_FPS = 60

/** Picks a card up, sweeps it across every lane and back, and drops it in another column. */
async function drag(page: Page) {
  await grab(columnIn(page, 'backlog').locator('[data-num]').first())
  for (const column of ['task', 'blocked', 'review', 'done', 'ideas', 'review', 'task']) {
    const { x, y, width, height } = await columnIn(page, column).boundingBox()
    await page.mouse.move(x + width / 2, y + height / 2, { steps: 25 })
  }
  await page.mouse.up()
  await page.waitForTimeout(600)
}

async function scroll(page: Page) {
  for (const column of ['task', 'done']) {
    const { x, y } = await pointIn(columnIn(page, column))
    await page.mouse.move(x, y)
    for (let turn = 0; turn < 100; turn++) await page.mouse.wheel(0, 100)
  }
}

async function filter(page: Page) {
  await page.keyboard.press('/')
  for (const text of ['webhook retry', 'speed up cart']) {
    await page.keyboard.type(text, { delay: 90 })
    await page.waitForTimeout(600)
    for (const _ of text) await page.keyboard.press('Backspace', { delay: 40 })
  }
  await page.keyboard.press('Escape')
}

/** The time between frames, and every task over 50 ms, while `act` runs. */
export async function record(page: Page, act: (page: Page) => Promise<void>) {
  const recording = await page.evaluateHandle(`(() => {
    const notes = { times: [], tasks: [], stopped: false }
    new PerformanceObserver((list) => notes.tasks.push(...list.getEntries().map((task) => task.duration)))
      .observe({ type: 'longtask' })
    const onFrame = (time) => notes.times.push(time) && !notes.stopped && requestAnimationFrame(onFrame)
    requestAnimationFrame(onFrame)
    return notes
  })()`)
  await act(page)
  const { times, tasks } = await recording.evaluate((notes: { times: number[]; tasks: number[] }) =>
    Object.assign(notes, { stopped: true }),
  )
  return { gaps: times.slice(1).map((time, index) => time - times[index]), tasks }
}

export async function* rows(): AsyncGenerator<Row> {
  await ensureBuilt()
  const desktop = await startDesktop()
  process.env.PULSEBOARD_TEST_DESKTOP = JSON.stringify(desktop.env)
  try {
    for (const { label, finishedShare } of BOARDS) {
      const project = new Scratch().project()
      await fillBoard(project, 5_000, { finishedShare })
      project.json(['add', 'Pulsing meanwhile', '--start'], { session: 'bench' })
      const { page } = await launchBoard(project)
      await page.waitForTimeout(2000)
      for (const [name, act] of Object.entries({ Drag: drag, Scroll: scroll, Filter: filter })) {
        const { gaps, tasks } = await record(page, act)
        const fps = Math.round(1000 / median(gaps))
        const long =
          tasks.length > 0
            ? `${counted(tasks.length, 'task')} over 50 ms, up to ${Math.max(...tasks)} ms`
            : 'no task over 50 ms'
        yield {
          what: `${name}, ${label}`,
          measured: `${fps} fps (p95 frame ${percentile(gaps, 0.95).toFixed(0)} ms), ${long}`,
          target: `${TARGET_FPS} fps, no task over 50 ms`,
          met: fps >= TARGET_FPS && tasks.length === 0,
        }
      }
      await closeApps()
    }
  } finally {
    await closeApps()
    desktop.stop()
  }
}
