/** A short fingerprint (two 32-bit multiplicative hashes). It tells changed from unchanged, and guards nothing. */
export function digestOf(value: unknown): string {
  const text = typeof value === 'string' ? value : JSON.stringify(value)
  let first = 0x811c9dc5
  let second = text.length
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index)
    first = Math.imul(first ^ unit, 0x01000193)
    second = Math.imul(second ^ (second >>> 15) ^ unit, 0x5bd1e995)
  }
  return ((first >>> 0) * 2 ** 14 + (second >>> 18)).toString(36)
}

/** Names list elements by their text, so that they keep their ids from one import to the next. */
export function stableIds(): (text: string) => string {
  const seen = new Map<string, number>()
  return (text) => {
    const count = seen.get(text) ?? 0
    seen.set(text, count + 1)
    return `i${digestOf(count === 0 ? text : [text, count])}`
  }
}
