import type { Locator, Page } from '@playwright/test'
import type { Project } from '../../helpers/scratch.ts'
import { expect, launchApp } from './app.ts'

export const columnIn = (page: Page, id: string) => page.locator(`[data-column="${id}"]`)

export const tileIn = (page: Page, num: number) => page.locator(`[data-num="${num}"]`)

export const titleIn = (page: Page, num: number) =>
  tileIn(page, num).getByRole('button', { name: new RegExp(`^#${num} `) })

export const toastsIn = (page: Page) => page.locator('[data-toasts]')

export const choose = (page: Page, name: string) =>
  page.getByRole('menuitem', { name }).or(page.getByRole('menuitemradio', { name })).first().click()

/** Adds cards to a column, numbered in the order given. */
export function addCards(project: Project, column: string, ...titles: string[]) {
  for (const title of titles) project.json(['add', title, '--column', column])
}

export async function launchBoard(project: Project, env?: Record<string, string>) {
  const launched = await launchApp(project.scratch, { env })
  // While the main process is busy starting, its debugger can lose an answer to the garbage collector.
  await expect(() =>
    launched.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(1280, 800)),
  ).toPass()
  await launched.page.waitForFunction(() => innerWidth === 1280)
  await columnIn(launched.page, 'task').waitFor()
  return launched
}

export const drawnIn = (page: Page, column: string) =>
  columnIn(page, column)
    .locator('[data-num]')
    .evaluateAll((tiles) => tiles.map((tile) => Number(tile.dataset.num)))

export const storedIn = (project: Project, column: string): number[] =>
  project
    .board()
    .cards.filter((card) => card.column === column && !card.deletedAt)
    .sort((a, b) => a.order - b.order)
    .map(({ num }) => num)

/** Both on disk and on screen. */
export async function expectColumn(page: Page, project: Project, column: string, nums: number[]) {
  await expect.poll(() => storedIn(project, column)).toEqual(nums)
  await expect.poll(() => drawnIn(page, column)).toEqual(nums)
}

/** A point in the element, by its share of the width and of the height, once the element has come to rest. */
export async function pointIn(locator: Locator, across = 0.5, down = 0.5) {
  await locator.evaluate((element) => Promise.allSettled(element.getAnimations().map(({ finished }) => finished)))
  await expect(locator.page().locator('[data-settling]')).toHaveCount(0)
  const { x, y, width, height } = await locator.boundingBox()
  return { x: x + width * across, y: y + height * down }
}

/** Presses on the element and moves far enough to start a drag. */
export async function grab(locator: Locator, across = 0.6) {
  const page = locator.page()
  const { x, y } = await pointIn(locator, across)
  await page.mouse.move(x, y)
  await page.mouse.down()
  await page.mouse.move(x + 12, y + 4, { steps: 3 })
  await page.locator('[data-carried]').waitFor()
}

export async function carryTo(locator: Locator, across?: number, down?: number) {
  const { x, y } = await pointIn(locator, across, down)
  await locator.page().mouse.move(x, y, { steps: 5 })
}

export async function dragOnto(source: Locator, target: Locator, across?: number, down?: number) {
  await grab(source)
  await carryTo(target, across, down)
  await source.page().mouse.up()
}

/** Does something from outside the window, and resolves once the window has been told of it. */
export async function whenSeen(page: Page, write: () => unknown) {
  const told = await page.evaluateHandle(() => ({
    event: new Promise((resolve) => window.pulseboard.subscribe((event) => event.type === 'board' && resolve(null))),
  }))
  write()
  await told.evaluate(({ event }) => event)
}
