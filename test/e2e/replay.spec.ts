import fs from 'node:fs'
import path from 'node:path'
import AxeBuilder from '@axe-core/playwright'
import { tryLock } from 'fs-native-extensions'
import { ClaudeLog, oldRepository } from '../helpers/claude-log.ts'
import { expect, launchApp, test } from './helpers/app.ts'

const FEATURES = ['search box', 'wish list', 'order export', 'sitemap', 'dark theme', 'gift cards', 'stock alerts']

function withHistory(scratch, name: string, features: string[], hoursAgo: number) {
  const project = oldRepository(scratch.folder(name))
  const log = new ClaudeLog(project, { hoursAgo })
  for (const [index, feature] of features.entries()) {
    log.prompt(`Please add the ${feature}`).edit(`src/${feature.replace(' ', '-')}.js`)
    if (index < features.length - 2) log.commit(`Add ${feature}`)
    log.reply(`The ${feature} is in place.`)
  }
  return project
}

async function expectAccessible(page) {
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' })
    expect((await new AxeBuilder({ page }).setLegacyMode().analyze()).violations).toEqual([])
    await page.screenshot({ path: test.info().outputPath(`${Date.now()}-${colorScheme}.png`) })
  }
}

const cardCount = (project) => project.board().cards.filter((card) => !card.deletedAt).length

test('the first run replays the chosen projects, shows tokens on a card, and undoes it all in one step', async ({
  scratch,
}) => {
  const shop = withHistory(scratch, 'shop', FEATURES, 2)
  const blog = withHistory(scratch, 'blog', ['feed'], 9)
  const notes = withHistory(scratch, 'notes', ['index page'], 30)
  const { page, errors } = await launchApp(scratch)

  await page.getByRole('checkbox', { name: /blog/ }).check()
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Replay 2 projects' }).click()
  await expect(page.getByText('Replay added 8 cards')).toBeVisible()
  expect([cardCount(shop), cardCount(blog), fs.existsSync(notes.boardFile)]).toEqual([7, 1, false])
  await page.getByRole('button', { name: 'Undo', exact: true }).click()
  await expect(page.getByText('Took back 8 replayed cards')).toBeVisible()
  expect([cardCount(shop), cardCount(blog)]).toEqual([0, 0])

  shop.json(['replay'])
  await page.getByText('Add the stock alerts').click()
  await expect(page.getByText('668 in 1 session')).toBeVisible()
  await expectAccessible(page)
  expect(errors).toEqual([])
})

test('a replay from the palette shows its progress, and can be cancelled', async ({ scratch }) => {
  const shop = withHistory(scratch, 'shop', FEATURES, 2)
  shop.json(['init'])
  const { page } = await launchApp(scratch)
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible()

  await page.keyboard.press('ControlOrMeta+k')
  await page.getByRole('option', { name: 'Replay history…' }).click()
  await expect(page.getByRole('checkbox', { name: /shop/ })).toBeChecked()
  await expectAccessible(page)
  // With the index in another process's hands, the replay waits for as long as the test needs.
  const lock = fs.openSync(path.join(scratch.userFolder, 'transcripts', 'index.lock'), 'a+')
  await expect.poll(() => tryLock(lock)).toBe(true)
  await page.getByRole('button', { name: 'Replay', exact: true }).click()
  await expect(page.getByRole('progressbar', { name: 'Reading the history of shop…' })).toBeVisible()
  await expectAccessible(page)
  await page.getByRole('button', { name: 'Cancel' }).click()

  await expect(page.getByText('Replay cancelled')).toBeVisible()
  fs.closeSync(lock)
  expect(cardCount(shop)).toBe(0)
})

test('the first run offers the replay in Chinese', async ({ scratch }) => {
  const blog = withHistory(scratch, '博客', FEATURES, 2)
  const { page } = await launchApp(scratch)
  await page.evaluate(() => window.pulseboard.writePreferences({ language: 'zh-CN' }))

  await page.getByRole('button', { name: '回放', exact: true }).click()
  await expect(page.getByText('回放添加了 7 张卡片')).toBeVisible()
  await page.screenshot({ path: test.info().outputPath('replayed.png') })
  expect(blog.json(['list', '--column', 'done'])).toHaveLength(5)
})
