import type { BodyLink } from './model.ts'
import { linesOf, type Span } from './splice.ts'

/** A link before it is resolved, with the places of the parts that an edit replaces. */
export interface WrittenLink extends Omit<BodyLink, 'target'> {
  nameAt: Span
  labelAt: Span | null
}

const FENCE = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}(?=[^`]*$)|~{3,})/
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s/
const INDENTED = /^(?: {4}|\t)/
/** Stands for hidden characters, so that offsets stay. */
const HIDDEN = '\ufffc'

const hidden = (text: string): string => text.replace(/[^\r\n]/g, HIDDEN)

function withoutCodeBlocks(text: string): string {
  let fence = ''
  let [mayIndent, inList] = [true, false]
  const lines = linesOf(text).map((line) => {
    const marks = FENCE.exec(line)?.[1]
    if (fence || marks) {
      if (!fence) fence = marks as string
      else if (marks?.startsWith(fence) && line.trimEnd().endsWith(marks)) fence = ''
      return hidden(line)
    }
    const isBlank = line.trim() === ''
    if (!isBlank && mayIndent && !inList && INDENTED.test(line)) return hidden(line)
    if (!isBlank) inList = LIST_ITEM.test(line) || (inList && (!mayIndent || /^\s/.test(line)))
    mayIndent = isBlank || line.startsWith('#')
    return line
  })
  return lines.join('')
}

/** A code span ends at the next run of as many backticks, within its paragraph or list item. */
function withoutCodeSpans(block: string): string {
  const runs = [...block.matchAll(/`+/g)]
  const lastOfLength = new Map(runs.map((run) => [run[0].length, run.index]))
  let [result, kept, opened] = ['', 0, 0]
  for (const { 0: run, index } of runs) {
    const isEscaped = block.charAt(index - 1) === '\\'
    if (opened === 0 && !isEscaped && (lastOfLength.get(run.length) as number) > index) {
      result += block.slice(kept, index)
      ;[kept, opened] = [index, run.length]
    } else if (opened === run.length) {
      result += hidden(block.slice(kept, index + opened))
      ;[kept, opened] = [index + opened, 0]
    }
  }
  return result + block.slice(kept)
}

export function replaceComments(text: string, replace: (comment: string) => string): string {
  const end = text.lastIndexOf('-->') + 3
  return text.slice(0, end).replace(/<!--[\s\S]*?-->/g, replace) + text.slice(end)
}

/** The text with its code and comments hidden, at the same offsets. */
export function proseOf(text: string): string {
  const blocks = /```|~~~|^(?: {4}|\t)/m.test(text) ? withoutCodeBlocks(text) : text
  const spans = blocks.includes('`')
    ? blocks
        .split(/(?=\n[ \t]*(?:\r?\n|[-*+] |\d+\. |#))/)
        .map(withoutCodeSpans)
        .join('')
    : blocks
  return replaceComments(spans, hidden)
}

const WIKILINK = /(?<!\\)\[\[([^[\]\r\n]{1,500})\]\]/.source
const LABEL = /(?<![\\!])\[((?:[^[\]\\\r\n]|\\.|\[[^[\]\r\n]{0,100}\]){0,500})\]/.source
const ADDRESS = /\([ \t]{0,8}<?((?![ \t])(?:[^()\r\n]|\([^()\r\n]{0,100}\)){1,1000})\)/.source
const MARKDOWN_FILE = /^(?![a-z]{2,}:)([^<>"]*?\.md)(?:#([^\s>]*))?>?(?:\s+".*")?\s*$/i
const LINK = new RegExp(`${WIKILINK}|${LABEL}${ADDRESS}`, 'g')

function decoded(address: string): string {
  try {
    return decodeURIComponent(address)
  } catch {
    return address
  }
}

function wikilink(whole: Span, inner: string): WrittenLink | undefined {
  const [, target = '', bar = '', alias = ''] = /^(.*?)(?:(\\?\|)(.*))?$/.exec(inner) ?? []
  // The sign in `C# style` starts no heading.
  const [spelt = '', ...headings] = target.split(/#(?=\S)/)
  const name = spelt.trim()
  if (name === '' || inner.includes(HIDDEN)) return undefined
  const start = whole.start + 2 + spelt.indexOf(name)
  return {
    start: whole.start,
    end: whole.end,
    kind: 'wiki',
    name,
    label: alias.trim() || target.trim(),
    heading: headings.join('#').trim() || null,
    nameAt: { start, end: start + name.length },
    labelAt: bar ? { start: whole.end - 2 - alias.length, end: whole.end - 2 } : null,
  }
}

function markdownLink({ start, end }: Span, label: string, address: string): WrittenLink | undefined {
  const [, file, heading] = MARKDOWN_FILE.exec(address) ?? []
  if (!file) return undefined
  const addressStart = end - 1 - address.length
  return {
    start,
    end,
    kind: 'markdown',
    name: decoded(file),
    label: label.replace(/\\([[\]\\])/g, '$1').trim(),
    heading: heading ? decoded(heading) : null,
    nameAt: { start: addressStart, end: addressStart + file.length },
    labelAt: { start: start + 1, end: start + 1 + label.length },
  }
}

/** Wikilinks, and Markdown links to Markdown files. */
export function linksIn(text: string, prose = proseOf(text)): WrittenLink[] {
  const links: WrittenLink[] = []
  for (const { 0: match, 1: inner, 2: label = '', 3: address = '', index } of prose.matchAll(LINK)) {
    const whole = { start: index, end: index + match.length }
    const link = inner
      ? wikilink(whole, inner)
      : markdownLink(whole, text.slice(index + 1, index + 1 + label.length), address)
    if (link) links.push(link)
  }
  return links
}

export function firstHeading(text: string, prose: string): string {
  const found = /^ {0,3}#[ \t]+\S.{0,300}/m.exec(prose)
  return found
    ? text
        .slice(found.index, found.index + found[0].length)
        .replace(/^ *#| #+ *$/g, '')
        .trim()
    : ''
}

export const asLabel = (text: string): string => text.replace(/[[\]\\]/g, '\\$&')

export const asAddress = (file: string): string =>
  file.replace(/[\s%()<>#"]/g, (character) => encodeURIComponent(character).replace('(', '%28').replace(')', '%29'))
