import { digestOf } from '../digest.ts'
import { elementOfSide, facetsOf } from './facets.ts'
import type { Card, HistoryEvent, Writeup } from './model.ts'
import { splitNotes } from './notes.ts'

/** Later than `previous` even when the clock is not, so an edit always beats what its author had seen. */
export function stampAfter(previous: string, now: string): string {
  return now > previous ? now : new Date(Date.parse(previous) + 1).toISOString()
}

/** The parts whose loss in a merge would be a loss of somebody's words. */
export const isTextKey = (key: string): boolean => /^(?:title|origin|notes|writeups\/\d+)$/.test(key)

export const textOf = (value: unknown): string => (typeof value === 'string' ? value : ((value as Writeup)?.text ?? ''))

/** The stamp under this key says that somebody saw this version of a text and wrote over it. Two versions may share a stamp. */
export const replacedKey = (key: string, stamp: string, text: string): string =>
  `replaced/${key}/${stamp}/${digestOf(text)}`

/** The stamp under this key says when a merge brought in a text whose own stamp was older than the card's revision. */
export const arrivedKey = (key: string): string => `arrived/${key}`

const seenKey = ({ fields, at }: HistoryEvent): string => `seen/${fields}/${at}`

export function openConflicts(card: Card): HistoryEvent[] {
  return card.history.filter((event) => event.type === 'conflict' && !card.changed[seenKey(event)])
}

/** Records on `after` that these parts have changed since `before`. */
export function stampChanges(before: Card, after: Card, keys: string[], now: string): void {
  const [was, is] = [facetsOf(before), facetsOf(after)]
  after.appended = [...splitNotes(after).added.keys()]
  after.updatedAt = stampAfter(before.updatedAt, now)
  const listsAddedTo = new Set<string>()
  for (const key of keys) {
    const earlier = before.changed[key]
    if (isTextKey(key)) {
      if (earlier) after.changed[replacedKey(key, earlier, textOf(was.get(key)))] = after.updatedAt
      const lost = openConflicts(after).filter(({ fields }) => fields?.[0] === key)
      for (const conflict of lost) after.changed[seenKey(conflict)] = after.updatedAt
    }
    // Rising stamps carry the order of elements that were added together through a merge.
    const list =
      key.includes('/') && is.has(key) && !was.has(key) && !elementOfSide(key) ? key.split('/', 1)[0] : undefined
    if (list && listsAddedTo.size === listsAddedTo.add(list).size) after.updatedAt = stampAfter(after.updatedAt, '')
    after.changed[key] = after.updatedAt
  }
}
