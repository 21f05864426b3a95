import type { PlacedSubtask } from '../board/subtask-tree.ts'

/** As `subtask.move` takes it: a null parent is the top level, and a null `before` the end. */
export interface SubtaskPlace {
  parent: string | null
  before: string | null
}

export type Nudge = 'up' | 'down' | 'indent' | 'outdent'

/** Where a key takes a subtask, or undefined when it can go no further that way. */
export function nudged(rows: PlacedSubtask[], row: PlacedSubtask, nudge: Nudge): SubtaskPlace | undefined {
  const sibling = (of: PlacedSubtask, offset: number): string | null =>
    of.siblings[of.siblings.indexOf(of.subtask) + offset]?.id ?? null
  const parent = row.parent?.id ?? null
  const [previous, next] = [sibling(row, -1), sibling(row, 1)]
  if (nudge === 'up') return previous ? { parent, before: previous } : undefined
  if (nudge === 'down') return next ? { parent, before: sibling(row, 2) } : undefined
  if (nudge === 'indent') return previous ? { parent: previous, before: null } : undefined
  const above = rows.find(({ subtask }) => subtask.id === parent)
  return above && { parent: above.parent?.id ?? null, before: sibling(above, 1) }
}

/** The rows that stay put while one is dragged: all but it and those under it. */
export function rowsOutside(rows: PlacedSubtask[], dragged: PlacedSubtask): PlacedSubtask[] {
  return rows.filter(({ label }) => !`${label}.`.startsWith(`${dragged.label}.`))
}

/** A drop into the gap above `rows[gap]`, as near to the wanted depth as the rows around it allow. */
export function droppedAt(rows: PlacedSubtask[], gap: number, wantedDepth: number): SubtaskPlace & { depth: number } {
  const [above, below] = [rows[gap - 1], rows[gap]]
  const depth = Math.max(below?.depth ?? 0, Math.min(wantedDepth, above ? above.depth + 1 : 0))
  const parent = rows.slice(0, gap).findLast((row) => row.depth === depth - 1)
  return { parent: parent?.subtask.id ?? null, before: below?.depth === depth ? below.subtask.id : null, depth }
}
