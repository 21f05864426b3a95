import type { Card, Subtask } from './model.ts'
import { flattenSubtasks } from './subtask-tree.ts'

/**
 * A card as independent parts: one for each plain field, and one for each element of a list, such as `tags/api`.
 * Change stamps and undo work on these parts, so that edits to different ones never disturb each other.
 */
export type Facets = Map<string, unknown>

type ListField = 'tags' | 'files' | 'checks' | 'writeups' | 'comments' | 'commits' | 'reviews' | 'links' | 'criteria'

const ELEMENT_KEYS: { [Field in ListField]: (element: Card[Field][number]) => string } = {
  tags: (tag) => tag,
  files: (file) => file,
  checks: (check) => check,
  writeups: (writeup) => String(writeup.cycle),
  comments: (comment) => comment.id,
  commits: (commit) => commit.sha,
  reviews: (review) => review.id,
  links: (link) => `${link.type}:${link.id}`,
  criteria: (criterion) => criterion.id,
}
const BOOKKEEPING = new Set(['id', 'updatedAt', 'changed', 'history'])

type FlatSubtask = Omit<Subtask, 'children'> & { parent: string | null }

export const fieldOf = (key: string): string => key.split('/', 1)[0] ?? key

const isListField = (field: string): field is ListField => Object.hasOwn(ELEMENT_KEYS, field)

export function facetsOf(card: Card): Facets {
  const facets: Facets = new Map()
  for (const [field, value] of Object.entries(card)) {
    if (isListField(field)) {
      const keyOf = ELEMENT_KEYS[field] as (element: unknown) => string
      for (const element of card[field]) facets.set(`${field}/${keyOf(element)}`, element)
    } else if (field !== 'subtasks' && !BOOKKEEPING.has(field)) facets.set(field, value)
  }
  for (const { subtask, parent } of flattenSubtasks(card.subtasks)) {
    const { children: _, ...own } = subtask
    facets.set(`subtasks/${subtask.id}`, { ...own, parent: parent?.id ?? null } satisfies FlatSubtask)
  }
  return facets
}

/** The reverse of `facetsOf`. */
export function assignFacets(card: Card, facets: Facets): void {
  const elements = (field: string): unknown[] =>
    [...facets].filter(([key]) => key.startsWith(`${field}/`)).map(([, value]) => value)
  const plain = [...facets].filter(([key]) => !key.includes('/'))
  const lists = Object.keys(ELEMENT_KEYS).map((field) => [field, elements(field)])
  Object.assign(card, Object.fromEntries([...plain, ...lists]))
  card.writeups.sort((a, b) => a.cycle - b.cycle)
  card.subtasks = buildTree(elements('subtasks') as FlatSubtask[])
}

/** A subtask whose parent is gone, or is its own descendant, moves to the top level rather than vanishing. */
function buildTree(flat: FlatSubtask[]): Subtask[] {
  const nodes = new Map<string, Subtask>(flat.map(({ parent: _, ...own }) => [own.id, { ...own, children: [] }]))
  const attachedTo = new Map<string, string>()
  const roots: Subtask[] = []
  for (const { id, parent } of flat.toSorted((a, b) => a.order - b.order)) {
    let ancestor = parent ?? undefined
    while (ancestor !== undefined && ancestor !== id) ancestor = attachedTo.get(ancestor)
    const holder = parent !== null && ancestor !== id ? nodes.get(parent) : undefined
    if (holder) attachedTo.set(id, holder.id)
    ;(holder?.children ?? roots).push(nodes.get(id) as Subtask)
  }
  return roots
}

export const sameValue = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b)

export function differingKeys(before: Facets, after: Facets): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((key) => !sameValue(before.get(key), after.get(key)))
}
