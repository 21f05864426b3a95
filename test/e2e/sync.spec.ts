import fs from 'node:fs'
import { hostname } from 'node:os'
import { Team } from '../helpers/clones.ts'
import { expect, test } from './helpers/app.ts'
import { trayLabels } from './helpers/app-tray.ts'
import { choose, launchBoard, tileIn } from './helpers/board.ts'
import { expectAccessibleInBothThemes } from './helpers/views.ts'

test('the app syncs after consent, shows another machine at work, and says when it is offline', async ({
  scratch: _,
}) => {
  const team = new Team()
  const [laptop, server] = [team.clone(), team.clone()]
  laptop.json(['init'])
  laptop.json(['add', 'Write the orders API'])
  const { app, page, errors } = await launchBoard(laptop)

  await page.getByRole('button', { name: 'Board menu' }).click()
  await choose(page, 'Sync…')
  await page.getByRole('switch', { name: 'Sync this board' }).click()
  await expect(page.getByRole('dialog', { name: /Share this board/ })).toContainText(team.server.root)
  await expectAccessibleInBothThemes(page, 'consent')
  expect(team.everythingPushed()).not.toContain('orders API')
  await page.getByRole('button', { name: 'Share and sync' }).click()
  await expect(page.getByRole('switch', { name: 'Sync in the background' })).toBeChecked()
  await expect(page.locator('[data-sync="synced"]')).toBeVisible()
  await page.keyboard.press('Escape')

  server.json(['sync', '--yes'])
  server.json(['add', 'Made on the server'])
  server.json(['pick', '--claim', 'night-shift'])
  laptop.json(['add', 'Made on the laptop'])
  await expect(tileIn(page, 1).locator('[data-pulse="working"]')).toContainText(hostname())
  await expect.poll(async () => (await trayLabels(app)).join()).toContain(`orders API · ${hostname().slice(0, 20)}`)
  await expect(page.getByText('“Made on the laptop” is now #3')).toBeVisible()
  await expect.poll(() => team.everythingPushed()).toContain('Made on the laptop')
  await expect(page.locator('[data-sync="synced"]')).toBeVisible()
  await expectAccessibleInBothThemes(page, 'shared board')

  await page.getByRole('button', { name: 'Dismiss', exact: true }).click()
  server.json(['sync'])
  server.json(['update', '2', '--title', 'Retitled on the server'])
  server.json(['delete', '3'])
  server.json(['sync'])
  fs.renameSync(team.server.root, `${team.server.root}.away`)
  laptop.json(['update', '2', '--title', 'Retitled on the laptop'])
  laptop.json(['update', '3', '--notes', 'Still wanted'])
  laptop.json(['add', 'Made offline'])
  await page.locator('[data-sync="offline"]').click()
  await expect(page.getByRole('alert')).toContainText('The remote cannot be reached')
  await expectAccessibleInBothThemes(page, 'offline')
  fs.renameSync(`${team.server.root}.away`, team.server.root)
  await page.getByRole('button', { name: 'Sync now' }).click()
  await expect.poll(() => team.everythingPushed()).toContain('Made offline')

  const prompting = { operation: 'sync.run', input: { mayPrompt: true }, project: laptop.root }
  expect(JSON.stringify(await page.evaluate((request) => window.pulseboard.send(request), prompting))).toContain(
    'Only at a terminal',
  )
  await page.getByRole('switch', { name: 'Sync this board' }).click()
  await expect(page.locator('[data-sync]')).toHaveCount(0)
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click()
  await expect(page.getByText('Two copies rewrote the same text of #2')).toBeVisible()
  await expect(page.getByText('on another machine, removed 1 card')).toBeVisible()
  await expect(tileIn(page, 3)).toHaveCount(0)
  expect(errors).toEqual([])
})
