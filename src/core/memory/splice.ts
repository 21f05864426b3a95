export interface Span {
  start: number
  end: number
}

export interface Splice extends Span {
  text: string
}

/** Replaces spans that do not overlap, and leaves every other character as it is. */
export function spliced(text: string, splices: readonly Splice[]): string {
  let result = ''
  let kept = 0
  for (const splice of splices.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(kept, splice.start) + splice.text
    kept = splice.end
  }
  return result + text.slice(kept)
}

/** The line end that new lines get: that of the first line. */
export const lineEndOf = (text: string): string => /\r\n|\r|\n/.exec(text)?.[0] ?? '\n'

export const withPlainLineEnds = (text: string): string => text.replace(/\r\n?/g, '\n')

/** Each with its own line end. */
export const linesOf = (text: string): string[] => text.match(/[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+/g) ?? []

/** The line around an offset, with its line end and without a byte order mark. */
export function lineAround(text: string, offset: number): Span {
  let start = offset
  while (start > 0 && !'\r\n\ufeff'.includes(text.charAt(start - 1))) start--
  const rest = /[^\r\n]*(?:\r\n|\r|\n)?/y
  rest.lastIndex = offset
  return { start, end: offset + (rest.exec(text)?.[0].length ?? 0) }
}

/** Adds a last line. A text that had no final line end still has none. */
export function withLine(text: string, line: string, lineEnd = lineEndOf(text)): string {
  return /[^\r\n\ufeff]$/.test(text.slice(-1)) ? text + lineEnd + line : text + line + lineEnd
}
