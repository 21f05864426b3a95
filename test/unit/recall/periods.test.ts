import { expect, test } from 'vitest'
import { localDay } from '../../../src/core/dates.ts'
import { takePeriods } from '../../../src/core/recall/periods.ts'

const WEDNESDAY = new Date(2026, 2, 18, 15)

function daysOf(question: string) {
  const [period] = takePeriods(question, WEDNESDAY).periods
  return period && `${localDay(period.start)} ${localDay(period.end.getTime() - 1)}`
}

test.each([
  ['what did we do about OAuth in May?', '2025-05-01 2025-05-31'],
  ['in feb', '2026-02-01 2026-02-28'],
  ['the outage of December 2024', '2024-12-01 2024-12-31'],
  ['January last year', '2025-01-01 2025-01-31'],
  ['on March 3rd', '2026-03-03 2026-03-03'],
  ['on 4 July', '2025-07-04 2025-07-04'],
  ['on 2026-01-09.', '2026-01-09 2026-01-09'],
  ['in 2025', '2025-01-01 2025-12-31'],
  ['Last Week', '2026-03-09 2026-03-15'],
  ['this month', '2026-03-01 2026-03-31'],
  ['yesterday', '2026-03-17 2026-03-17'],
  ['on Monday', '2026-03-16 2026-03-16'],
  ['last Wednesday', '2026-03-11 2026-03-11'],
  ['in the past 3 days', '2026-03-15 2026-03-18'],
  ['two months ago', '2026-01-01 2026-01-31'],
  ['since January', '2026-01-01 2026-03-18'],
  ['after February', '2026-03-01 2026-03-18'],
  ['五月做了什么', '2025-05-01 2025-05-31'],
  ['去年12月的登录问题', '2025-12-01 2025-12-31'],
  ['2026年1月9日', '2026-01-09 2026-01-09'],
  ['上周', '2026-03-09 2026-03-15'],
  ['上个月', '2026-02-01 2026-02-28'],
  ['最近三天', '2026-03-15 2026-03-18'],
  ['两个月前', '2026-01-01 2026-01-31'],
  ['前天', '2026-03-16 2026-03-16'],
])('"%s" names %s', (question, days) => {
  expect(daysOf(question)).toBe(days)
})

test.each([
  'why may the upload fail',
  'this may break',
  'it may 2x the load',
  'the 2048 byte limit',
  'docs/2026-01-09/notes.md',
  'the today.ts helper',
  'on 2026-02-30',
  '每月账单',
  '当前天气',
])('"%s" names no time', (question) => {
  expect(daysOf(question)).toBeUndefined()
})
