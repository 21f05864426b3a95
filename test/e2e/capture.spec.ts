import { HookedSession } from '../helpers/hooked-session.ts'
import { expect, launchApp, test } from './helpers/app.ts'

test('captured cards pulse, flash, need the person and are accepted together', async ({ scratch }, info) => {
  const shop = scratch.project()
  const { page, errors } = await launchApp(scratch, { args: ['--project', shop.root] })
  const card = (column: string, num: number) => page.locator(`[data-column="${column}"] [data-num="${num}"]`)
  const agent = new HookedSession(shop)
  agent.turn('帮我给订单列表加上分页', ['orders.ts'], '每页二十条。')
  await expect(card('review', 1)).toContainText('给订单列表加上分页')

  agent.prompt('Could you add a cart total?')
  agent.edit('cart.ts')
  await expect(card('inprogress', 2).locator('[data-pulse="working"]')).toBeVisible()
  await expect(async () => {
    agent.edit('cart.ts')
    await expect(card('inprogress', 2).locator('[data-flash]')).toBeAttached({ timeout: 2_000 })
  }).toPass({ timeout: 30_000 })
  agent.send('PermissionRequest', { tool_name: 'Bash', tool_input: { command: 'npm publish' } })
  await expect(card('inprogress', 2).locator('[data-pulse="needs-you"]')).toBeVisible()
  await page.screenshot({ path: info.outputPath('needs-you.png') })

  agent.stop('The cart shows its total.')
  await expect(card('review', 2)).toBeVisible()
  await page.getByRole('button', { name: 'Accept all' }).click()
  for (const num of [1, 2]) await expect(card('done', num)).toBeVisible()
  expect(shop.board().cards.map(({ capture }) => capture)).toEqual([null, null])
  expect(errors).toEqual([])
})
