import { expect, test } from './helpers/app.ts'
import { choose, columnIn, launchBoard, tileIn } from './helpers/board.ts'
import { expectAccessibleInBothThemes, goTo } from './helpers/views.ts'

test('the plan shows what is ready and what waits, and a held card is handed off', async ({ scratch }) => {
  const project = scratch.project()
  const add = (...words: string[]) => project.json(['add', ...words])
  add('Design the order schema', '--milestone', 'Spring release')
  add('Write the orders API', '--after', '1', '--milestone', 'Spring release')
  add('Build the checkout page', '--after', '1', '--milestone', 'Spring release')
  add('Test checkout from cart to receipt', '--after', '2', '--after', '3', '--after', '1')
  add('Fix gift cards that are charged twice', '--priority', 'critical')
  add('Refund the customers who paid twice', '--after', '5', '--parent', '4')
  project.json(['fly', '1', 'done', '--force', '--writeup', 'Three tables.'])
  project.json(['column', 'limit', 'inprogress', '3'])
  project.json(['pick', '--claim', 'worker-1'])
  const { page, errors } = await launchBoard(project)
  await expect(columnIn(page, 'inprogress')).toContainText('1/3')
  await expect(tileIn(page, 4)).toContainText('Waits for #2, #3')

  await tileIn(page, 5).click({ button: 'right' })
  await choose(page, 'Release or hand off')
  await page.getByLabel('Note for whoever is next').fill('The cause is the retry')
  await page.getByLabel('Hand it to').fill('worker-2')
  await expectAccessibleInBothThemes(page, 'release')
  await page.getByRole('button', { name: 'Hand off' }).click()
  await expect(columnIn(page, 'task').locator('[data-num="5"]')).toBeVisible()
  expect(project.json(['show', '5'])).toMatchObject({
    claim: null,
    assignee: 'worker-2',
    comments: [{ text: 'The cause is the retry' }],
  })

  await goTo(page, project, 'plan')
  const ready = page.getByRole('region', { name: 'Ready to start' })
  await expect(ready.getByRole('listitem')).toHaveText([/#5/, /#2/, /#3/])
  await expect(page.getByRole('region', { name: 'Milestones' })).toContainText('1/3')
  const nodes = page.getByRole('region', { name: 'Dependencies' }).getByRole('button')
  await expect(nodes).toHaveCount(6)
  await expectAccessibleInBothThemes(page, 'plan')
  await page.getByLabel('Find a card').fill('refund')
  await expect(nodes).toHaveCount(2)

  await page.getByRole('button', { name: 'Definition of done' }).click()
  await page.getByRole('textbox', { name: 'Definition of done' }).fill('Tests pass\n\n Docs updated ')
  await page.keyboard.press('Escape')
  await expect.poll(() => project.board().settings.definitionOfDone).toEqual(['Tests pass', 'Docs updated'])
  expect(errors).toEqual([])
})
