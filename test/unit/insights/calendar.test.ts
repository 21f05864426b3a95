import fc from 'fast-check'
import { expect, test } from 'vitest'
import { calendarEntries } from '../../../src/core/insights/calendar.ts'
import { addDays, addMonths, dayIn, daysFrom, weeksOfMonth } from '../../../src/core/insights/days.ts'
import { calendarReport } from '../../../src/core/insights/report.ts'
import { Story } from './story.ts'

const WORDS = { shipped: 'Shipped', due: 'Due', open: 'Open', bug: 'fix', improvement: 'more', nothing: 'Nothing.' }
const march = (story: Story, zone = 'UTC') => calendarEntries(story.reader, '2026-03-01', '2026-03-31', dayIn(zone))
const brief = (story: Story, zone?: string) => march(story, zone).map(({ num, kind, day }) => `${num} ${kind} ${day}`)

test('a month is covered by whole weeks of consecutive days, whatever day they start on', () => {
  const property = fc.property(fc.integer({ min: 0, max: 9000 }), fc.integer({ min: 1, max: 7 }), (offset, first) => {
    const day = addDays('2020-01-01', offset)
    const weeks = weeksOfMonth(day, first)
    const days = weeks.flat()
    expect(days).toEqual(daysFrom(days[0], weeks.length * 7))
    expect(new Date(days[0]).getUTCDay()).toBe(first % 7)
    expect(weeks[0]).toContain(`${day.slice(0, 8)}01`)
    expect(weeks.at(-1)).toContain(addDays(addMonths(`${day.slice(0, 8)}01`, 1), -1))
  })
  fc.assert(property, { seed: 4 })
})

test('a step of a month stops at the end of a shorter one', () => {
  expect([addMonths('2028-01-31', 1), addMonths('2026-01-15', -1)]).toEqual(['2028-02-29', '2025-12-15'])
})

test('a ship falls on the local day, and a due date is the same day everywhere', () => {
  const story = new Story().add('2026-03-01T02:00', 'Cart', { column: 'done' })
  story.add('2026-01-10T12:00', 'Tax', { due: '2026-03-08' })
  expect(brief(story, 'Pacific/Kiritimati')).toEqual(['1 shipped 2026-03-01', '2 due 2026-03-08'])
  expect(brief(story, 'America/Los_Angeles')).toEqual(['2 due 2026-03-08'])
})

test('each ship of a card appears with its own write-up', () => {
  const story = new Story()
    .add('2026-03-02T08:00', 'Cart', { column: 'done', writeup: '## Summary\r\n\r\nBuilt\r\nit.\r\n\r\nDetails.' })
    .move('2026-03-04T08:00', 1, 'inprogress', { comeback: { as: 'bug' } })
    .move('2026-03-05T08:00', 1, 'done', { writeup: 'Fixed it.' })
  expect(march(story)).toMatchObject([
    { day: '2026-03-02', cycleKind: 'initial', summary: 'Built it.' },
    { day: '2026-03-05', cycleKind: 'bug', summary: 'Fixed it.' },
  ])
})

test('ideas appear only when due, and finished cards are no longer due', () => {
  const story = new Story()
    .add('2026-03-02T08:00', 'Idea', { column: 'ideas' })
    .add('2026-03-02T08:00', 'Dated idea', { column: 'ideas', due: '2026-03-09' })
    .add('2026-03-02T08:00', 'Task')
    .add('2026-03-02T08:00', 'Finished', { column: 'done', due: '2026-03-09' })
    .add('2026-03-02T08:00', 'Dropped', { column: 'discarded', due: '2026-03-09' })
  expect(brief(story)).toEqual(['4 shipped 2026-03-02', '3 open 2026-03-02', '2 due 2026-03-09'])
})

test('a report keeps titles as text, loads nothing, and leaves private cards out', () => {
  const story = new Story()
    .add('2026-03-02T08:00', '<b>[x](y)', { column: 'done', writeup: 'Uses `a<b` <img src=x> ![i](u)' })
    .add('2026-03-02T08:00', 'Secret', { column: 'done', private: true })
  expect(calendarReport('shop', march(story), WORDS)).toBe(
    '# shop\n\n## Shipped (1)\n\n- **#1** \\<b\\>\\[x\\](y): Uses `a<b` \\<img src=x> \\![i](u)\n',
  )
  expect(calendarReport('shop', [], WORDS)).toBe('# shop\n\nNothing.\n')
})
