import { isDeepStrictEqual } from 'node:util'
import { findNodeAtLocation, getNodeValue, type Node, type ParseError, parseTree } from 'jsonc-parser'
import type { PiecePurpose } from '../../../../core/agents/setup-terms.ts'
import { readSettings, unusableSettings, withoutMark } from '../settings-file.ts'
import { appendMember, removeMember } from './json-text.ts'
import type { Piece } from './piece.ts'

/** A value in a settings file: an item of the list at `path` or, with `key`, a property of the object there. */
interface Entry {
  path: string[]
  key?: string
  value: unknown
}

interface JsonSettings {
  file: string
  purpose: PiecePurpose
  wanted: Entry[]
  /** The members that any set-up may have put there, this version's or another's. */
  findOurs(root: Node): Node[]
  /** Set where the user could have written the same members, which are then theirs. */
  ordinary?: true
}

function parseSettings(file: string, content: string): Node {
  const errors: ParseError[] = []
  const root = parseTree(content, errors)
  const [error] = errors
  if (error)
    throw unusableSettings(file, `is not valid JSON at line ${content.slice(0, error.offset).split('\n').length}`)
  if (root?.type !== 'object') throw unusableSettings(file, 'does not hold a JSON object')
  return root
}

/** With ordinary prototypes, which the parser's objects lack. */
const plainValue = (node: Node): unknown => structuredClone(getNodeValue(node))

/** The value at `path` in a settings file, if there is one. */
export function settingAt(file: string, path: string[]): unknown {
  const node = findNodeAtLocation(parseSettings(file, withoutMark(readSettings(file))?.trim() || '{}'), path)
  return node && plainValue(node)
}

export const membersAt = (root: Node, path: string[]): Node[] => findNodeAtLocation(root, path)?.children ?? []

export const keyOf = (member: Node): string | undefined =>
  member.type === 'property' ? member.children?.[0]?.value : undefined

function memberFor(root: Node, { path, key, value }: Entry): Node | undefined {
  const isIt = (member: Node): boolean =>
    keyOf(member) === key && isDeepStrictEqual(plainValue(key ? (member.children?.[1] as Node) : member), value)
  return membersAt(root, path).find(isIt)
}

function insert(file: string, content: string, { path, key, value }: Entry): string {
  let container = parseSettings(file, content)
  for (const [depth, name] of path.entries()) {
    const inner = findNodeAtLocation(container, [name])
    if (!inner) {
      const innermost: unknown = key ? { [key]: value } : [value]
      const nested = path.slice(depth + 1).reduceRight((held, outer) => ({ [outer]: held }), innermost)
      return appendMember(content, container, name, nested)
    }
    const expected = depth === path.length - 1 && !key ? 'array' : 'object'
    if (inner.type !== expected) throw unusableSettings(file, `has a "${name}" that is not an ${expected}`)
    container = inner
  }
  return appendMember(content, container, key, value)
}

/** The keys that lead to a node. Positions in lists are left out, since they shift. */
function keysTo(node: Node | undefined): string[] {
  if (!node) return []
  const key = keyOf(node)
  return key === undefined ? keysTo(node.parent) : [...keysTo(node.parent), key]
}

/** The member, or the outermost property that is there only to hold it. */
function withWrappers(content: string, member: Node, original: Node | undefined): Node {
  const container = member.parent as Node
  const holder = container.parent
  if (holder?.type !== 'property') return member
  const inside = content.slice(container.offset + 1, container.offset + container.length - 1)
  const isAlone = inside.trim().length === member.length
  const wasThere = original && findNodeAtLocation(original, keysTo(holder))
  return isAlone && !wasThere ? withWrappers(content, holder, original) : member
}

/** Entries in a JSON file of the user's. All else in it stays as it is, comments and layout included. */
export function jsonSettings({ file, purpose, wanted, findOurs, ordinary }: JsonSettings): Piece {
  const isBlank = (content: string | null): content is null => !content?.trim()
  const strip = (content: string, original: Node | undefined, keeps: (member: Node, root: Node) => boolean): string => {
    const root = parseSettings(file, content)
    const member = findOurs(root).findLast((found) => !keeps(found, root))
    return member ? strip(removeMember(content, withWrappers(content, member, original)), original, keeps) : content
  }
  return {
    file,
    purpose,
    add(content) {
      const isWanted = (member: Node, root: Node): boolean => wanted.some((entry) => memberFor(root, entry) === member)
      const start = isBlank(content) ? '{}\n' : strip(content, undefined, isWanted)
      const missing = wanted.filter((entry) => !memberFor(parseSettings(file, start), entry))
      return missing.reduce((text, entry) => insert(file, text, entry), start)
    },
    remove(content, original) {
      if (isBlank(content)) return content
      const before = isBlank(original) ? undefined : parseSettings(file, original)
      const theirs = before && ordinary ? findOurs(before).map(plainValue) : []
      const rest = strip(content, before, (member) => theirs.includes(plainValue(member)))
      return original === null && rest !== content && /^\s*\{\s*\}\s*$/.test(rest) ? null : rest
    },
  }
}
