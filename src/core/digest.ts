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
