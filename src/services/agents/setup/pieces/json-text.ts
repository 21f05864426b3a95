import { createScanner, type Node } from 'jsonc-parser'
import { lineEndOf } from './piece.ts'

// jsonc-parser's own `modify` reformats the neighbouring lines, and takes their comments with a member that it removes.

const endOf = (node: Node): number => node.offset + node.length
const splice = (text: string, from: number, to: number, insert = ''): string =>
  text.slice(0, from) + insert + text.slice(to)

function indentAt(text: string, offset: number): string {
  const line = text.slice(text.lastIndexOf('\n', offset) + 1, offset)
  return line.slice(0, line.length - line.trimStart().length)
}

/** Adds a last member to an array or, with a key, to an object, in the style of the text around it. */
export function appendMember(text: string, container: Node, key: string | undefined, value: unknown): string {
  const last = container.children?.at(-1)
  const closing = endOf(container) - 1
  const position = text.slice(0, closing).trimEnd().length
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `
  const withComma = (edited: string): string => (last ? splice(edited, endOf(last), endOf(last), ',') : edited)
  const isOneLine = !text.slice(container.offset, closing).includes('\n')
  if (last && isOneLine) return withComma(splice(text, position, position, ` ${label}${JSON.stringify(value)}`))

  const lineEnd = lineEndOf(text)
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
  const outer = indentAt(text, container.offset)
  const member = `\n${label}${JSON.stringify(value, null, step)}`.replaceAll('\n', lineEnd + outer + step)
  return withComma(splice(text, position, position, isOneLine ? member + lineEnd + outer : member))
}

/** Removes an array's item or an object's property, with one comma and no comment. */
export function removeMember(text: string, member: Node): string {
  const siblings = member.parent?.children ?? []
  const commaAfter = (node: Node): number => {
    const scanner = createScanner(text, true)
    scanner.setPosition(endOf(node))
    scanner.scan()
    return scanner.getTokenOffset()
  }
  const cut = (from: string): string => {
    const start = from.slice(0, member.offset).trimEnd().length
    // A line break stays if something follows on the member's line: it may be what ends a comment.
    const keepsBreak = from.slice(start, member.offset).includes('\n') && !/[\r\n]/.test(from.charAt(endOf(member)))
    return splice(from, keepsBreak ? member.offset : start, endOf(member))
  }
  const dropAt = (from: string, offset: number): string => splice(from, offset, offset + 1)
  if (member !== siblings.at(-1)) return cut(dropAt(text, commaAfter(member)))
  const previous = siblings.at(-2)
  return previous ? dropAt(cut(text), commaAfter(previous)) : cut(text)
}
