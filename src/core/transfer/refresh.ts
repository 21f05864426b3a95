import { newCard } from '../board/create.ts'
import { assignFacets, type Facets, facetsOf, fieldOf } from '../board/facets.ts'
import type { Card } from '../board/model.ts'
import { CONTENT_FIELDS, type Content } from './convert.ts'
import { digestOf } from './digest.ts'

export type Digests = Record<string, string>

const CONTENT = new Set<string>(CONTENT_FIELDS)
const BLANK = facetsOf(newCard({ id: '', num: 0, title: '', column: '', createdAt: '' }))

/** A part that is absent or as on a blank card has no digest, which keeps the stored list short. */
function digestOfFacet(key: string, value: unknown): string | undefined {
  if (value === undefined || value === BLANK.get(key)) return undefined
  // A link's number is only a hint, and an outside edit may reorder an element's fields.
  if (fieldOf(key) === 'links' || typeof value === 'string') return key.includes('/') ? '1' : digestOf(value)
  return digestOf(Object(value) === value ? Object.entries(value as object).sort() : value)
}

const contentFacets = (content: Content): Facets => facetsOf({ ...content, commits: [], checks: [] } as unknown as Card)

export function digestsOf(content: Content): Digests {
  const digests: Digests = {}
  for (const [key, value] of contentFacets(content)) {
    const digest = digestOfFacet(key, value)
    if (digest) digests[key] = digest
  }
  return digests
}

export interface Refresh {
  /** Parts to take from the source; undefined removes one. */
  taken: Facets
  /** Fields that both sides changed. */
  kept: string[]
}

/** A three-way comparison, part by part, with the digests of the last import as the common ancestor. */
export function compareContent(card: Card, content: Content, digests: Digests): Refresh {
  const last = card.source?.digests ?? {}
  const keys = [...new Set([...Object.keys(digests), ...Object.keys(last)])]
  const moved = keys.filter((key) => CONTENT.has(fieldOf(key)) && digests[key] !== last[key])
  const refresh: Refresh = { taken: new Map(), kept: [] }
  if (moved.length === 0) return refresh
  const ours = facetsOf(card)
  const theirs = contentFacets(content)
  for (const key of moved) {
    const local = digestOfFacet(key, ours.get(key))
    if (local === last[key]) refresh.taken.set(key, theirs.get(key))
    else if (local !== digests[key]) refresh.kept.push(fieldOf(key))
  }
  const isParent = (key: string): boolean => key.startsWith('links/parent:')
  if ([...ours.keys()].some((key) => isParent(key) && !last[key])) {
    for (const key of moved.filter((key) => isParent(key) && digests[key])) {
      if (refresh.taken.delete(key)) refresh.kept.push('links')
    }
  }
  return refresh
}

/** Returns the names of the fields that it set. */
export function takeFacets(card: Card, taken: Facets): string[] {
  const facets = facetsOf(card)
  for (const [key, value] of taken) {
    if (value === undefined) facets.delete(key)
    else facets.set(key, value)
  }
  assignFacets(card, facets)
  return [...new Set([...taken.keys()].map(fieldOf))]
}
