import { parseDay } from '../dates.ts'

/** From a local midnight up to, but not including, another. */
export interface Period {
  start: Date
  end: Date
}

type Unit = 'day' | 'week' | 'month' | 'year'

const MONTH_NAMES = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ')
const WEEKDAYS = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ')
const NUMBERS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ')
const CHINESE_NUMBERS = '一 二 三 四 五 六 七 八 九 十 十一 十二'.split(' ')
const CHINESE_UNITS: Record<string, Unit> = { 天: 'day', 周: 'week', 星期: 'week', 月: 'month', 年: 'year' }
const YEARS_TRIED = 10

const MONTH =
  '(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)'
const YEAR = '((?:19|20)\\d\\d)'
const DAY = '([12]\\d|3[01]|0?[1-9])(?:st|nd|rd|th)?'
const UNIT = '(day|week|month|year)'
const COUNT = `(\\d{1,3}|an?|${NUMBERS.join('|')})`
const CHINESE_COUNT = '(\\d{1,3}|十[一二]?|[一二两三四五六七八九])'
const CHINESE_UNIT = '个?(天|周|星期|月|年)'

function numberOf(text = '1'): number {
  const named = Math.max(NUMBERS.indexOf(text), CHINESE_NUMBERS.indexOf(text.replace('两', '二'))) + 1
  return Number(text) || named || 1
}

const monthOf = (name = ''): number => MONTH_NAMES.indexOf(name.slice(0, 3))
const unitOf = (name = ''): Unit => CHINESE_UNITS[name] ?? (name as Unit)

/** The start of the day, week, month or year that is `offset` of them from the one that holds `date`. Weeks start on Monday. */
function startOf(unit: Unit, date: Date, offset: number): Date {
  const [year, month, day] = [date.getFullYear(), date.getMonth(), date.getDate()]
  if (unit === 'year') return new Date(year + offset, 0)
  if (unit === 'month') return new Date(year, month + offset)
  return new Date(year, month, unit === 'day' ? day + offset : day - ((date.getDay() + 6) % 7) + 7 * offset)
}

const whole = (unit: Unit, date: Date, offset = 0): Period[] => [
  { start: startOf(unit, date, offset), end: startOf(unit, date, offset + 1) },
]

function latest(count: number, unit: Unit, now: Date): Period[] {
  const days = count * { day: 1, week: 7, month: 31, year: 366 }[unit]
  return [{ start: startOf('day', now, -days), end: startOf('day', now, 1) }]
}

/** A month or a day. Without a year it is each of the last few that have begun, latest first. */
function calendar(now: Date, year: string | undefined, month: number, day?: string): Period[] {
  const within = (ofYear: number): Period[] => whole(day ? 'day' : 'month', new Date(ofYear, month, numberOf(day)))
  if (year) return within(Number(year))
  const each = Array.from({ length: YEARS_TRIED }, (_, back) => within(now.getFullYear() - back))
  return each.flat().filter(({ start }) => start <= now)
}

function namedDay(text = ''): Period[] {
  const day = parseDay(text)
  return day ? whole('day', new Date(`${day}T00:00`)) : []
}

const yearFrom = (now: Date, word: string | undefined): string | undefined =>
  word && String(now.getFullYear() - Number(word === 'last' || word === '去'))

type Rule = [pattern: string, periods: (groups: (string | undefined)[], now: Date) => Period[]]

/** The first that matches decides. A bare "may", "march" or year is an ordinary word. */
const ENGLISH: Rule[] = [
  [`(${YEAR}[-/]\\d\\d?[-/]\\d\\d?)`, ([text]) => namedDay(text)],
  [`${YEAR}-(0[1-9]|1[0-2])`, ([year, month], now) => calendar(now, year, Number(month) - 1)],
  [`${MONTH} ${DAY}(?:,? ${YEAR})?`, ([month, day, year], now) => calendar(now, year, monthOf(month), day)],
  [`${DAY} (?:of )?${MONTH},? ${YEAR}`, ([day, month, year], now) => calendar(now, year, monthOf(month), day)],
  [`(?:on|the) ${DAY} (?:of )?${MONTH}`, ([day, month], now) => calendar(now, undefined, monthOf(month), day)],
  [`${MONTH},? (?:of )?${YEAR}`, ([month, year], now) => calendar(now, year, monthOf(month))],
  [`${MONTH} (?:of )?(last|this) year`, ([month, which], now) => calendar(now, yearFrom(now, which), monthOf(month))],
  [
    `(?:(?<=(?:in|during|from|since|before|after|around) )|(?:last|this(?! may)|early|late|mid)[ -])${MONTH}`,
    ([month], now) => calendar(now, undefined, monthOf(month)),
  ],
  [`(?<=(?:in|during|since|before|after) )${YEAR}`, ([year]) => whole('year', new Date(Number(year), 0))],
  [`(?:last|past) ${COUNT} ${UNIT}s`, ([count, unit], now) => latest(numberOf(count), unitOf(unit), now)],
  [`(?:past|the last) ${UNIT}`, ([unit], now) => latest(1, unitOf(unit), now)],
  [`${COUNT} ${UNIT}s? ago`, ([count, unit], now) => whole(unitOf(unit), now, -numberOf(count))],
  ['(this|last) (week|month|year)', ([which, unit], now) => whole(unitOf(unit), now, which === 'last' ? -1 : 0)],
  ['today|this (?:morning|afternoon|evening)', (_, now) => whole('day', now)],
  ['yesterday|last night', (_, now) => whole('day', now, -1)],
  [
    `(?:(?<=(?:on|since) )|last )(${WEEKDAYS.join('|')})`,
    ([name = ''], now) => whole('day', now, -((now.getDay() + 6 - WEEKDAYS.indexOf(name)) % 7 || 7)),
  ],
]

const CHINESE: Rule[] = [
  [
    `(?:最近|过去|近)${CHINESE_COUNT}${CHINESE_UNIT}`,
    ([count, unit], now) => latest(numberOf(count), unitOf(unit), now),
  ],
  [`${CHINESE_COUNT}${CHINESE_UNIT}(?:之|以)?前`, ([count, unit], now) => whole(unitOf(unit), now, -numberOf(count))],
  [
    `(?:${YEAR} ?年|(去|今)年)? ?(1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九]) ?月份?(?: ?${DAY} ?[日号])?`,
    ([year, which, month, day], now) => calendar(now, year ?? yearFrom(now, which), numberOf(month) - 1, day),
  ],
  [`${YEAR} ?年`, ([year]) => whole('year', new Date(Number(year), 0))],
  ['(这|本|上)个?(周|星期|月)', ([which, unit], now) => whole(unitOf(unit), now, which === '上' ? -1 : 0)],
  [
    '(?<![当目之以提过])([今昨前去])(天|年)',
    ([which = '', unit], now) => whole(unitOf(unit), now, { 今: 0, 前: -2 }[which] ?? -1),
  ],
]

/** "since May" and "before May" reach from a period to today, or back from it. */
function widen({ start, end }: Period, before: string, after: string, now: Date): Period {
  const tomorrow = startOf('day', now, 1)
  if (/\bsince $/.test(before) || after.startsWith('以来')) return { start, end: tomorrow }
  if (/\bafter $/.test(before) || /^[之以]后/.test(after)) return { start: end, end: tomorrow }
  return /\bbefore $/.test(before) || /^[之以]前/.test(after) ? { start: new Date(0), end: start } : { start, end }
}

/** The periods that a question may mean, likeliest first, and the question without the words that name them. */
export function takePeriods(question: string, now: Date): { periods: Period[]; rest: string } {
  const english = ENGLISH.map(([pattern, read]): Rule => [`(?<![\\w./#-])(?:${pattern})(?![\\w/-]|\\.\\w)`, read])
  for (const [pattern, read] of [...english, ...CHINESE]) {
    const match = new RegExp(pattern, 'i').exec(question)
    if (!match) continue
    const [, ...groups] = Array.from(match, (group) => group?.toLowerCase())
    const before = question.slice(0, match.index)
    const after = question.slice(match.index + match[0].length)
    const periods = read(groups, now).map((period) => widen(period, before.toLowerCase(), after, now))
    if (periods.length > 0) return { periods, rest: `${before.replace(/\bsince $/i, '')} ${after}` }
  }
  return { periods: [], rest: question }
}
