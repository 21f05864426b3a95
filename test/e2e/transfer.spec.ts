import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import AxeBuilder from '@axe-core/playwright'
import type { Page } from '@playwright/test'
import { unzipSync } from 'fflate'
import { BACKLOG, BEADS, WORKBOARD, writeFiles } from '../helpers/foreign-boards.ts'
import { expect, launchApp, test } from './helpers/app.ts'
import { openInBrowser } from './helpers/browser.ts'

/** Audits a part of the page in both themes, and keeps a picture of each. */
async function audit(page: Page, name: string, part = '[role="dialog"]') {
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' })
    await page.screenshot({ path: test.info().outputPath(`${name}-${colorScheme}.png`), animations: 'disabled' })
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().include(part).analyze()
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([])
  }
}

async function fromMenu(page: Page, item: string, menu = 'Board menu') {
  await page.getByRole('button', { name: menu }).click()
  await page.getByRole('menuitem', { name: item }).click()
  return page.getByRole('dialog')
}

test('the app offers the boards that it finds, previews them, imports and exports', async ({ scratch }) => {
  const orchard = writeFiles(scratch.folder('orchard'), WORKBOARD)
  const garden = writeFiles(scratch.folder('garden'), BACKLOG)
  scratch.folder('.board-steward').write('port-assignments.json', JSON.stringify({ [orchard.path('board')]: 7891 }))
  const { app, page, errors } = await launchApp(scratch)
  const dialog = page.getByRole('dialog')

  await expect(page.getByRole('region', { name: 'Your WorkBoard projects' })).toContainText('orchard')
  await audit(page, 'first-run', 'main')
  await page.getByRole('button', { name: 'Add and import…' }).click()
  await dialog.getByRole('button', { name: 'Import 5 cards' }).click()
  await dialog.getByRole('button', { name: 'Done' }).click()
  await expect(page.getByText('With the nursery')).toBeVisible()

  await app.evaluate(({ dialog: native }, folder) => {
    native.showOpenDialog = async () => ({ canceled: false, filePaths: [folder] })
  }, garden.root)
  await page.getByRole('button', { name: 'Add a project folder' }).click()
  await expect(dialog).toContainText('6 cards to import')
  await dialog.getByText('Skipped').click()
  await expect(dialog.getByText('backlog/tasks/readme.md')).toBeVisible()
  await audit(page, 'preview')
  expect(garden.board().cards).toEqual([])
  await dialog.getByRole('button', { name: 'Import 6 cards' }).click()
  await expect(dialog).toContainText('Imported 6 cards')
  await dialog.getByRole('button', { name: 'Done' }).click()
  await expect(page.getByText('Water the beds before dawn')).toBeVisible()

  const saved = path.join(scratch.home, 'saved.html')
  await app.evaluate(({ session }, file) => {
    session.defaultSession.once('will-download', (_, item) => item.setSavePath(file))
  }, saved)
  await fromMenu(page, 'Export…')
  await audit(page, 'export')
  await dialog.getByRole('button', { name: 'Export', exact: true }).click()
  await expect.poll(() => fs.existsSync(saved) && fs.readFileSync(saved, 'utf8')).toContain('Dig the beds')
  expect(errors).toEqual([])
})

test('a browser imports from a typed path and downloads exports, in Chinese', async ({ scratch }) => {
  const project = writeFiles(scratch.project(), BEADS)
  const source = writeFiles(scratch.folder('garden'), BACKLOG)
  const { page, errors } = await openInBrowser(project, { locale: 'zh-CN' })
  await expect(page.getByText('此项目有一个 beads 看板')).toBeVisible()

  const dialog = await fromMenu(page, '导入看板…', '看板菜单')
  await dialog.getByRole('textbox').fill('~/nowhere')
  await page.keyboard.press('Enter')
  await expect(dialog.getByRole('alert')).toHaveText('找不到该文件夹或文件')
  await expect(dialog.getByText('此项目中')).toBeVisible()
  await audit(page, 'choose')
  await dialog.getByRole('textbox').fill(source.root)
  await page.keyboard.press('Enter')
  await dialog.getByRole('button', { name: '导入 6 张卡片' }).click()
  await expect(dialog).toContainText('已导入 6 张卡片')
  await audit(page, 'result')
  await dialog.getByRole('button', { name: '完成' }).click()

  const download = async (format: RegExp) => {
    await fromMenu(page, '导出…', '看板菜单')
    await dialog.getByRole('radio', { name: format }).check()
    const started = page.waitForEvent('download')
    await dialog.getByRole('button', { name: '导出', exact: true }).click()
    const file = await started
    await file.saveAs(project.path(file.suggestedFilename()))
    return project.path(file.suggestedFilename())
  }
  const archive = unzipSync(fs.readFileSync(await download(/Markdown 文件/)))
  expect(Object.keys(archive).map((name) => path.basename(name))).toContain('0003-dig-the-beds.md')
  const snapshot = await download(/网页/)
  expect(errors).toEqual([])

  await page.goto(pathToFileURL(snapshot).href)
  await page.getByText('Dig the beds').click()
  await expect(page.getByText('Four beds dug.')).toBeVisible()
  await audit(page, 'snapshot', 'html')
})
