import fs from 'node:fs'
import { sessionFile } from '../../src/services/agents/session-store.ts'
import { locationAt } from '../../src/services/projects/location.ts'
import { writeAtomically } from '../../src/services/storage/atomic-write.ts'
import { expect, test } from './helpers/app.ts'
import { addCards, columnIn, launchBoard, tileIn, toastsIn } from './helpers/board.ts'

test('a pulse names the claimant, and the machine of a session that runs elsewhere', async ({ scratch }) => {
  const shop = scratch.project()
  addCards(shop, 'task', 'Basket')
  const { claim } = shop.json(['pick', '--claim', 'ada'], { session: 'far' })
  const { page } = await launchBoard(shop)
  const pulse = tileIn(page, 1).locator('[data-pulse]')
  await expect(pulse).toHaveText('adaWorking')
  const file = sessionFile(locationAt(shop.root), claim.session, 'json')
  writeAtomically(file, JSON.stringify({ ...JSON.parse(fs.readFileSync(file, 'utf8')), machine: 'build-box' }))
  await expect(pulse).toHaveText('adaWorkingbuild-box')
})

test('a half-typed column name outlasts an agent’s rearranging of its lane', async ({ scratch }) => {
  const shop = scratch.project()
  const { page } = await launchBoard(shop)
  await columnIn(page, 'task').getByRole('heading').getByText('Task').dblclick()
  await page.keyboard.type('Up n')
  shop.json(['column', 'rm', 'super-urgent'])
  await expect(columnIn(page, 'super-urgent')).toHaveCount(0)
  await page.keyboard.type('ext\n')
  await expect(columnIn(page, 'task')).toHaveAccessibleName('Up next')
})

test('a refused input is explained in the person’s language', async ({ scratch }) => {
  const { page } = await launchBoard(scratch.project())
  await page.evaluate(() => window.pulseboard.writePreferences({ language: 'zh-CN' }))
  await page.getByRole('button', { name: '新建卡片' }).click()
  await page.keyboard.insertText('长'.repeat(600))
  await page.keyboard.press('Enter')
  await expect(toastsIn(page)).toHaveText('最多只能输入 500 个字符')
})
