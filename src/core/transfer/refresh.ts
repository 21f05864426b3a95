import { newCard } from '../board/create.ts'
import { assignFacets, elementOfSide, type Facets, facetsOf, fieldOf } from '../board/facets.ts'
import type { Card } from '../board/model.ts'
import { digestOf } from '../digest.ts'
import { CONTENT_FIELDS, type Content } from './convert.ts'

export type Digests = Record<string, string>

const CONTENT = new Set<string>(CONTENT_FIELDS)
const WHOLLY_IN_KEY = '1'
const BLANK = facetsOf(newCard({ id: '', num: 0, title: '', column: '', createdAt: '' }))

const isUnticked = (value: unknown): boolean => value === false || (value as { done?: boolean } | null)?.done === false

/** A part that is absent, unticked or as on a blank card has no digest, which keeps the stored list short. */
function digestOfFacet(key: string, value: unknown): string | undefined {
  if (value === undefined || value === BLANK.get(key) || isUnticked(value)) return undefined
  if (/^(?:tags|files|links|subtasks)\//.test(key)) return WHOLLY_IN_KEY
  // An outside edit may reorder an element's fields.
  return digestOf(Object(value) === value ? Object.entries(value as object).sort() : value)
}

const contentFacets = (content: Content): Facets =>
  facetsOf({ ...content, commits: [], checks: [], appended: [], history: [] } as unknown as Card)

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
  const isEdited = (key: string): boolean => digestOfFacet(key, ours.get(key)) !== last[key]
  const editedElements = new Set([...ours.keys()].filter(isEdited).map(elementOfSide))
  for (const key of moved) {
    const element = elementOfSide(key) ?? key
    // A subtask or criterion comes and goes whole: it is not removed once changed here, nor changed once removed.
    const isRemoved = !theirs.has(element)
    const isBlocked = isEdited(key) || isEdited(element) || (isRemoved && editedElements.has(element))
    if (!isBlocked) refresh.taken.set(key, theirs.get(key))
    else if (digestOfFacet(key, ours.get(key)) !== digests[key]) refresh.kept.push(fieldOf(key))
  }
  for (const [key, value] of theirs) {
    if (!ours.has(key) && refresh.taken.has(elementOfSide(key) ?? '')) refresh.taken.set(key, value)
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
