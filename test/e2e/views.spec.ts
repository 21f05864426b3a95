import { updateSession } from '../../src/services/agents/session-store.ts'
import { locationAt } from '../../src/services/projects/location.ts'
import { fillBoard } from '../helpers/synthetic-board.ts'
import { expect, openGlance, test } from './helpers/app.ts'
import { expectAccessibleInBothThemes, goTo, launchAt, pressWhileComposing } from './helpers/views.ts'

const AGENT = { session: 'agent-one' }

function askForPermission(project, id: string) {
  const need = { kind: 'permission', message: 'Run the migration?', at: new Date().toISOString() }
  return updateSession(locationAt(project.root), { id, client: 'codex' }, (session) =>
    Object.assign(session, { state: 'needs-you', need }),
  )
}

test('insights start empty, follow the board, and agree with pb metrics', async ({ scratch }) => {
  const shop = scratch.project()
  const { page, panel } = await launchAt(shop, 'insights')
  await expect(page.getByText('No figures yet')).toBeVisible()
  await fillBoard(shop, 300)
  shop.json(['bug', '299', '--reason', 'Wrong total'])
  await page.getByRole('button', { name: '7 days' }).click()
  const { perDay } = shop.json(['metrics']).throughput
  const rows = page.getByRole('region', { name: 'Throughput' }).locator('tbody td:first-of-type')
  await expect(rows).toHaveText(perDay.map(({ count }) => String(count)))
  await page.getByRole('region', { name: 'Bug bounces' }).getByRole('button', { name: /#299/ }).click()
  await expect(panel).toContainText('Wrong total')
})

test('all projects show what needs you, what runs and what shipped, and open a card', async ({ scratch }) => {
  const [shop, blog] = [scratch.project('shop'), scratch.project('blog')]
  shop.json(['add', 'Shipped thing', '--column', 'done'])
  blog.json(['add', 'Feed', '--subtask', 'Atom', '--subtask', 'RSS', '--start'], AGENT)
  const { page, panel } = await launchAt(shop, 'overview')
  const group = (name) => page.getByRole('region', { name })
  await expect(group('Shipped today')).toContainText('Shipped thing')
  blog.json(['subtask', 'done', '1', '1'], AGENT)
  await expect(group('Running')).toContainText(/Feed1\/2blog #1/)
  await askForPermission(blog, AGENT.session)
  await expect(group('Running')).toContainText('No agent is at work')
  await group('Needs you')
    .getByRole('button', { name: /Run the migration/ })
    .click()
  await expect(panel.getByRole('textbox', { name: 'Title' })).toHaveValue('Feed')
})

test('the glance window shows live progress, and captures an idea into the chosen project', async ({ scratch }) => {
  const [shop, blog] = [scratch.project('shop'), scratch.project('blog')]
  blog.json(['add', 'Feed', '--subtask', 'Atom', '--subtask', 'RSS', '--start'], AGENT)
  const { app, panel } = await launchAt(blog, 'board')
  const glance = await openGlance(app)
  await expect(glance.getByRole('img', { name: '0 of 2 done' })).toBeVisible()
  blog.json(['subtask', 'done', '1', '1'], AGENT)
  await expect(glance.getByRole('img', { name: '1 of 2 done' })).toBeVisible()

  await glance.getByRole('button', { name: 'Project:' }).click()
  await glance.getByRole('menuitemradio', { name: 'shop' }).click()
  const field = glance.getByRole('textbox')
  await field.fill('礼品卡')
  await pressWhileComposing(field)
  await expect(field).toHaveValue('礼品卡')
  await field.press('Enter')
  await expect(glance.getByRole('status')).toHaveText('Added #1 to shop')
  expect(shop.board().cards).toMatchObject([{ title: '礼品卡', column: 'ideas' }])

  await glance.getByRole('button', { name: /Feed/ }).click()
  await expect(panel.getByRole('textbox', { name: 'Title' })).toHaveValue('Feed')
})

test('no screen has a serious accessibility violation, in either theme', async ({ scratch }) => {
  test.slow()
  const shop = scratch.project()
  await fillBoard(shop, 100)
  const notes = '# Plan\n\n- [x] `code` and [a link](https://example.com/) to #2\n\n> Quoted\n\n| a |\n|---|\n| b |'
  shop.json(
    [
      'add',
      'Cart',
      '--notes',
      notes,
      '--subtask',
      'Plan',
      '--link',
      '1',
      '--due',
      '2020-01-01',
      '--check',
      'npm test',
      '--start',
    ],
    AGENT,
  )
  shop.json(['comment', '101', 'Mind the tax'])
  shop.json(['add', 'Tax', '--column', 'done', '--writeup', 'Rounded.'])
  shop.json(['bug', '102', '--reason', 'Still off'])
  await askForPermission(shop, AGENT.session)
  const { app, page, panel } = await launchAt(shop, 'calendar', { card: 101 })
  await panel.getByRole('textbox', { name: 'Title' }).fill('Mine')
  shop.json(['update', '101', '--title', 'Theirs'])
  await panel.getByRole('alert').waitFor()
  await expectAccessibleInBothThemes(page, 'card')
  await panel.getByRole('button', { name: 'Link a card' }).click()
  await expectAccessibleInBothThemes(page, 'card picker')
  await page.keyboard.press('Escape')
  await panel.getByRole('tab', { name: 'Graph' }).click()
  await panel.getByText('Linked cards').waitFor()
  await expectAccessibleInBothThemes(page, 'graph')

  await goTo(page, shop, 'calendar')
  await page.locator('[aria-current="date"]').press('Enter')
  await expectAccessibleInBothThemes(page, 'month')
  await page.getByRole('button', { name: 'Week', exact: true }).click()
  await page.getByRole('button', { name: 'Set the due date of #102' }).click()
  await expectAccessibleInBothThemes(page, 'week')
  for (const [view, region] of [
    ['insights', 'Throughput'],
    ['overview', 'Needs you'],
  ]) {
    await goTo(page, shop, view)
    await page.getByRole('region', { name: region }).waitFor()
    await expectAccessibleInBothThemes(page, view)
  }
  const glance = await openGlance(app)
  await glance.getByRole('region', { name: 'Needs you' }).waitFor()
  await expectAccessibleInBothThemes(glance, 'glance')
})
