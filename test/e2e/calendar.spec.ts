import { addDays } from '../../src/core/insights/days.ts'
import { expect, test } from './helpers/app.ts'
import { openInBrowser } from './helpers/browser.ts'
import { centreOf, clipboardOf, dragWithPointer, launchAt } from './helpers/views.ts'

const today = new Date().toISOString().slice(0, 10)
const dayOfMonth = (number: number) => `${today.slice(0, 8)}${number}`
const cell = (page, day: string) => page.locator(`[data-day="${day}"]`)

test('a due date is set by dragging, while an agent writes, and by keyboard', async ({ scratch }) => {
  const shop = scratch.project()
  shop.json(['add', 'Cart', '--created-at', dayOfMonth(10)])
  const { app, page, errors } = await launchAt(shop, 'calendar')
  const chip = (day) => cell(page, day).getByRole('button', { name: 'Cart' })
  const drop = await dragWithPointer(
    app,
    page,
    await centreOf(chip(dayOfMonth(10))),
    await centreOf(cell(page, dayOfMonth(19))),
  )
  shop.json(['add', 'Earlier', '--due', dayOfMonth(10)], { session: 'agent-one' })
  await expect(cell(page, dayOfMonth(10))).toContainText('Earlier')
  drop()
  await expect(chip(dayOfMonth(19))).toBeVisible()
  expect(shop.board().cards.map(({ due }) => due)).toEqual([dayOfMonth(19), dayOfMonth(10)])
  await expect(page.getByRole('dialog')).toHaveCount(0)

  await cell(page, dayOfMonth(19)).getByRole('button').first().press('Enter')
  await page.keyboard.press('ArrowDown')
  await expect(cell(page, dayOfMonth(26)).getByRole('button').first()).toBeFocused()
  await page.getByRole('button', { name: 'Make a card due this day' }).press('Enter')
  await page.getByRole('combobox').fill('#1')
  await page.keyboard.press('Enter')
  await expect(chip(dayOfMonth(26))).toBeVisible()
  await page.getByRole('button', { name: 'Set the due date of #1' }).press('Enter')
  await page.getByRole('button', { name: 'No date' }).press('Enter')
  await expect.poll(() => shop.json(['show', '1']).due).toBeNull()
  expect(errors).toEqual([])
})

test('a full day says how many more it has, and filters narrow the totals and the report', async ({ scratch }) => {
  const shop = scratch.project()
  shop.json(['add', 'Fix <b>tax</b>', '--column', 'done', '--tag', 'money', '--writeup', 'Rounds per line.'])
  shop.json(['add', 'Refunds', '--tag', 'money', '--due', today])
  for (let index = 0; index < 7; index++) shop.json(['add', `Chore ${index}`])
  const { app, page } = await launchAt(shop, 'calendar')
  await expect(page.getByRole('button', { name: 'Still open 7' })).toBeVisible()
  const more = await centreOf(cell(page, today))
  await expect(cell(page, today)).toContainText(/\+\d more/)
  await page.mouse.click(
    more.x,
    (
      await cell(page, today)
        .getByText(/\+\d more/)
        .boundingBox()
    ).y + 6,
  )
  await expect(page.getByRole('complementary').getByRole('button', { name: /Chore/ })).toHaveCount(7)

  await page.getByRole('button', { name: 'Tag:' }).click()
  await page.getByRole('menuitemradio', { name: 'money' }).click()
  await expect(page.getByRole('button', { name: 'Still open 0' })).toBeVisible()
  await page.getByRole('button', { name: 'Copy this day' }).click()
  await expect
    .poll(() => clipboardOf(app))
    .toContain(
      `## Shipped (1)\n\n- **#1** Fix \\<b\\>tax\\</b\\>: Rounds per line.\n\n## Due (1)\n\n- **#2** Refunds (${today})\n`,
    )

  await page.getByRole('button', { name: 'Week', exact: true }).click()
  await expect(page.locator('[data-day]')).toHaveCount(7)
  await page.getByRole('button', { name: 'Due 1' }).click()
  await page.getByRole('button', { name: 'Copy report' }).click()
  await expect.poll(() => clipboardOf(app)).toMatch(/Rounds per line\.\n$/)
})

test('days are the viewer’s own, in the app and in a browser served from another zone', async ({ scratch }) => {
  const shop = scratch.project()
  const day = dayOfMonth(15)
  shop.json(['add', 'Cart', '--created-at', `${day}T10:30Z`, '--due', dayOfMonth(20)])
  const { page, close } = await launchAt(shop, 'calendar', { env: { TZ: 'Pacific/Kiritimati' } })
  const browse = () => openInBrowser(shop, { timezoneId: 'Pacific/Pago_Pago', suffix: '#/calendar' })
  const expectOn = async (viewer, created) => {
    await viewer.clock.setFixedTime(`${day}T12:00Z`)
    await viewer.reload()
    await expect(cell(viewer, created)).toContainText('Cart')
    await expect(cell(viewer, dayOfMonth(20))).toContainText('Cart')
    await expect(cell(viewer, day)).not.toContainText('Cart')
  }
  await expectOn(page, addDays(day, 1))
  await close()
  await expectOn((await browse()).page, addDays(day, -1))
})
