import { expect, test } from 'vitest'
import { deleteCard } from '../../../src/core/board/commands/update.ts'
import { dayIn } from '../../../src/core/insights/days.ts'
import { metricsOf, spanOf } from '../../../src/core/insights/metrics.ts'
import { Story } from './story.ts'

const NOW = '2026-03-10T12:00:00.000Z'
const metrics = (story: Story, zone = 'UTC') => metricsOf(story.reader, 7, NOW, dayIn(zone))
const shippedOnce = () =>
  new Story()
    .add('2026-03-05T08:00', 'Cart')
    .move('2026-03-06T08:00', 1, 'inprogress')
    .move('2026-03-06T10:00', 1, 'done')

test('an empty board has zeros and no made-up durations', () => {
  const { throughput, cycleTime, bugBounces } = metrics(new Story())
  expect(throughput.perDay.map(({ count }) => count)).toEqual([0, 0, 0, 0, 0, 0, 0])
  expect([throughput.perDay[0].date, throughput.perDay[6].date]).toEqual(['2026-03-04', '2026-03-10'])
  expect([cycleTime.medianHours, bugBounces.rate]).toEqual([null, null])
})

test('cycle time runs from the start of work, and lead time from creation', () => {
  const { cycleTime, leadTime } = metrics(shippedOnce())
  expect([cycleTime.medianHours, leadTime.medianHours]).toEqual([2, 26])
  expect(cycleTime.bands.find(({ count }) => count > 0)).toEqual({ underHours: 4, count: 1 })
})

test('a card that was never started counts as shipped, but has no cycle time', () => {
  const { throughput, cycleTime } = metrics(new Story().add('2026-03-09T08:00', 'Typo', { column: 'done' }))
  expect([throughput.total, cycleTime.count]).toEqual([1, 0])
})

test('ship, bug, fix, ship is two ships with a time each, and one bounce', () => {
  const story = shippedOnce()
    .move('2026-03-08T08:00', 1, 'inprogress', { comeback: { as: 'bug' } })
    .move('2026-03-08T12:00', 1, 'done')
  const { throughput, cycleTime, leadTime, bugBounces } = metrics(story)
  expect(throughput.perDay.filter(({ count }) => count > 0)).toEqual([
    { date: '2026-03-06', count: 1, fixes: 0 },
    { date: '2026-03-08', count: 1, fixes: 1 },
  ])
  expect([cycleTime.medianHours, cycleTime.p85Hours, leadTime.count]).toEqual([3, 3.7, 1])
  expect(bugBounces).toMatchObject({ total: 1, rate: 0.5, cards: [{ num: 1, bounces: 1 }] })
})

test('an improvement is no bounce, and the earlier ship still counts', () => {
  const story = shippedOnce().move('2026-03-08T08:00', 1, 'inprogress', { comeback: { as: 'improvement' } })
  expect(metrics(story)).toMatchObject({ throughput: { total: 1 }, bugBounces: { total: 0, rate: 0 } })
})

test('a move that was undone never happened, until it is redone', () => {
  const story = shippedOnce().move('2026-03-08T08:00', 1, 'inprogress', { comeback: { as: 'bug' } })
  story.reverse('2026-03-08T08:01', 'undo')
  expect(metrics(story)).toMatchObject({ throughput: { total: 1 }, bugBounces: { total: 0 } })
  const other = shippedOnce().reverse('2026-03-10T11:00', 'undo')
  expect(metrics(other)).toMatchObject({ throughput: { total: 0 }, ageing: { cards: [{ days: 4.1667 }] } })
  other.reverse('2026-03-10T11:01', 'redo')
  expect(metrics(other)).toMatchObject({ throughput: { total: 1 }, cycleTime: { medianHours: 2 } })
})

test('deleted and discarded cards have not shipped', () => {
  const deleted = shippedOnce().at('2026-03-07T08:00', (draft) => deleteCard(draft, draft.edit('1')))
  const discarded = shippedOnce().move('2026-03-07T08:00', 1, 'discarded')
  expect([metrics(deleted).throughput.total, metrics(discarded).throughput.total]).toEqual([0, 0])
})

test('the period begins at local midnight', () => {
  const story = new Story().add('2026-03-03T20:00', 'Late', { column: 'done' })
  expect(metrics(story).throughput).toMatchObject({ total: 0, previousTotal: 1 })
  expect(metrics(story, 'Asia/Shanghai').throughput.perDay[0]).toMatchObject({ date: '2026-03-04', count: 1 })
})

test('imported and replayed ships change no figure, and are counted as left out', () => {
  const story = shippedOnce().imported('2026-03-09T08:00', '2024-01-01T00:00:00.000Z', '2026-03-09T08:00:00.000Z')
  story.at('2026-03-09T09:00', (draft) =>
    draft.insert({ title: 'Seen', column: 'done', doneAt: draft.now, capture: 'replayed' }),
  )
  expect(metrics(story)).toEqual({ ...metrics(shippedOnce()), leftOut: 2 })
})

test('an imported card that is finished here ships, without a time measured from its source', () => {
  const story = new Story().imported('2026-03-09T08:00', '2024-01-01T00:00:00.000Z', null)
  story.move('2026-03-09T10:00', 1, 'done')
  expect(metrics(story)).toMatchObject({ throughput: { total: 1 }, cycleTime: { count: 0 }, leadTime: { count: 0 } })
})

test('work ages from the time it entered its column, and is stuck after a week', () => {
  const story = new Story()
    .add('2026-02-01T12:00', 'Old')
    .add('2026-02-01T12:00', 'New')
    .add('2026-02-01T12:00', 'Idle')
  story.move('2026-03-01T12:00', 1, 'blocked').move('2026-03-09T12:00', 2, 'inprogress')
  expect(metrics(story).ageing).toMatchObject({
    count: 2,
    stuck: 1,
    cards: [
      { num: 1, days: 9 },
      { num: 2, days: 1 },
    ],
  })
})

test('a critical card that waits while lesser ones ship is drifting', () => {
  const story = shippedOnce().add('2026-03-07T12:00', 'Outage', { priority: 'critical' })
  story.add('2026-03-08T12:00', 'Polish', { column: 'done' })
  expect(metrics(story).priority).toMatchObject({
    openCritical: 1,
    criticalNotStarted: 1,
    drifting: [{ num: 2, days: 3, overtakenBy: 1 }],
  })
})

test('a length of time takes the unit that suits it', () => {
  expect([0.5, 2.25, 36].map(spanOf)).toEqual([
    { value: 30, unit: 'minute' },
    { value: 2.3, unit: 'hour' },
    { value: 1.5, unit: 'day' },
  ])
})
