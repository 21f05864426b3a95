import type { LinkType, Priority } from '../board/model.ts'
import { parseDay, parseMoment } from '../dates.ts'
import type { Extra, ForeignLink } from './foreign.ts'

export type Data = Record<string, unknown>

export const isData = (value: unknown): value is Data => Object(value) === value && !Array.isArray(value)

const PRIORITY_WORDS: [Priority, exact: RegExp, near: RegExp][] = [
  ['critical', /^(?:critical|p?0)$/, /^(?:high|highest|urgent|p?1|高|紧急)$/],
  ['mid', /^(?:mid|medium|normal|p?2|中)$/, /^important$/],
  ['low', /^(?:low|p?3|低)$/, /^(?:lowest|p?4)$/],
]

const priorityNamed = (word: string): Priority | undefined =>
  PRIORITY_WORDS.find(([, exact, near]) => exact.test(word) || near.test(word))?.[0]

const looseKey = (key: string): string => key.toLowerCase().replace(/(?<=.)[\s_-]/g, '')

function textOf(value: unknown): string {
  if (value === null || value === undefined) return ''
  if (Array.isArray(value)) return value.map(textOf).filter(Boolean).join(', ')
  if (isData(value)) return Object.keys(value).length > 0 ? JSON.stringify(value) : ''
  return String(value)
}

/**
 * One record of a source, read forgivingly: keys in any case or spelling, a list where a text is expected and the
 * reverse. It remembers what was understood, so that `extras` can carry all the rest into the notes.
 */
export class Fields {
  private readonly values = new Map<string, [key: string, value: unknown]>()
  private readonly used = new Set<string>()
  private readonly warn: (reason: string) => void

  constructor(data: unknown, warn: (reason: string) => void = () => {}) {
    for (const entry of Object.entries(isData(data) ? data : {})) this.values.set(looseKey(entry[0]), entry)
    this.warn = warn
  }

  /** The value, which stays among the extras. */
  peek(key: string): string {
    return textOf(this.values.get(looseKey(key))?.[1]).trim()
  }

  take(key: string): unknown {
    this.used.add(looseKey(key))
    return this.values.get(looseKey(key))?.[1]
  }

  ignore(...keys: string[]): void {
    for (const key of keys) this.take(key)
  }

  /** Exactly as written, for a field of several lines. */
  prose(key: string): string {
    return textOf(this.take(key))
  }

  text(key: string): string {
    return this.prose(key).trim()
  }

  flag(key: string): boolean {
    return /^(?:true|yes|1)$/i.test(this.text(key))
  }

  items(key: string): unknown[] {
    const value = this.take(key)
    return Array.isArray(value) ? value : textOf(value) ? [value] : []
  }

  list(key: string): string[] {
    const value = this.take(key)
    const items = Array.isArray(value) ? value.map(textOf) : textOf(value).split(/[,，]/)
    return items.map((item) => item.trim()).filter(Boolean)
  }

  records(key: string): Fields[] {
    return this.items(key).map((item) => new Fields(isData(item) ? item : { name: item, text: item }, this.warn))
  }

  links(key: string, type: LinkType): ForeignLink[] {
    return this.list(key).map((target) => ({ type, target }))
  }

  /** A value that `parse` refuses is reported, and stays among the extras. */
  parsed<Value>(key: string, parse: (text: string) => Value | undefined, expected: string): Value | undefined {
    const text = this.peek(key)
    const value = text ? parse(text) : undefined
    if (text && value === undefined) this.warn(`${key} "${text}" is not ${expected}`)
    else this.take(key)
    return value
  }

  moment(key: string, parse = parseMoment): string | undefined {
    return this.parsed(key, parse, 'a clear date (YYYY-MM-DD)')
  }

  day(key: string): string | undefined {
    return this.moment(key, parseDay)
  }

  /** A finer scale than ours loses nothing: a level between two of ours also stays among the extras. */
  priority(key: string): Priority | undefined {
    const word = this.peek(key).toLowerCase()
    if (PRIORITY_WORDS.some(([, exact]) => exact.test(word))) this.take(key)
    return priorityNamed(word)
  }

  extras(): Extra[] {
    return [...this.values].flatMap(([loose, [key, value]]): Extra[] => {
      const text = this.used.has(loose) ? '' : textOf(value).trim()
      return text ? [[key, text]] : []
    })
  }
}
