import { expect, test } from 'vitest'
import { parseDay, parseMoment } from '../../src/core/dates.ts'

test.each(['2027-03-09', '2027/3/9', '2027.03.09', '2027年3月9日', ' ２０２７－０３－０９ '])(
  '"%s" is 9 March',
  (text) => {
    expect(parseDay(text)).toBe('2027-03-09')
  },
)

test.each(['01/02/2027', '2027-02-30', '2027-13-01', 'yesterday', ''])('"%s" is no clear day', (text) => {
  expect(parseDay(text)).toBeUndefined()
})

test('a time keeps its zone', () => {
  expect(parseMoment('2027-03-09 8:05+08:00')).toBe('2027-03-09T00:05:00.000Z')
  expect(parseMoment('2027-03-09T08:05:01.5z')).toBe('2027-03-09T08:05:01.500Z')
  expect(parseMoment('2027-03-09 25:00')).toBeUndefined()
})
