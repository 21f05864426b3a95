import fs from 'node:fs'
import { expect, test } from 'vitest'
import { addDays, dayIn } from '../../src/core/insights/days.ts'
import { perform } from '../../src/services/operations/index.ts'
import { Scratch } from '../helpers/scratch.ts'
import { fillBoard } from '../helpers/synthetic-board.ts'

test('pb metrics sums up the last seven days, as text and as JSON', () => {
  const project = new Scratch().project()
  project.json(['add', 'Cart', '--start'])
  project.json(['fly', '1', 'done'])
  project.json(['bug', '1', '--reason', 'Total is wrong'])
  expect(project.json(['metrics'])).toMatchObject({ sinceDays: 7, throughput: { total: 1 }, bugBounces: { total: 1 } })
  expect(project.pb(['metrics']).stdout).toMatch(/Throughput +1 shipped.*Bug bounces +1; 100% of ships came back/s)
})

test('a period that is no whole number of days is refused with its cause', () => {
  const project = new Scratch().project()
  for (const days of ['0', '1.5', '99999']) {
    const { status, stderr } = project.pb(['metrics', '--since-days', days])
    expect([status, stderr]).toEqual([64, expect.stringContaining('whole number of days')])
  }
})

test('metrics and calendar span the archive, and leave its older files closed', async () => {
  const project = new Scratch().project()
  await fillBoard(project, 600)
  expect(project.json(['metrics', '--since-days', '800']).throughput.total).toBe(540)

  const context = { cwd: project.root, actor: { by: 'person' as const } }
  const today = dayIn('UTC')(new Date().toISOString())
  const lastMonths = () => perform('insight.calendar', { from: addDays(today, -200), to: today }, context)
  const entries = await lastMonths()
  expect(entries.filter(({ kind }) => kind === 'shipped').length).toBeGreaterThan(140)

  const week = project.json(['metrics']).throughput
  const [oldest] = fs.readdirSync(project.path('.pulseboard', 'archive')).sort()
  project.write(`.pulseboard/archive/${oldest}`, 'not a shard')
  expect(project.json(['metrics']).throughput).toEqual(week)
  expect(project.pb(['metrics', '--since-days', '800']).status).toBe(5)
})
