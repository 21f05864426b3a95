import type { Card, Subtask } from './model.ts'

export interface Progress {
  done: number
  total: number
}

export interface PlacedSubtask {
  subtask: Subtask
  /** Its position as people type it: `2`, or `2.1` for a child. */
  label: string
  depth: number
  parent: Subtask | null
  siblings: Subtask[]
}

/** Every subtask in reading order. */
export function flattenSubtasks(siblings: Subtask[], above?: PlacedSubtask): PlacedSubtask[] {
  return siblings.flatMap((subtask, index) => {
    const placed: PlacedSubtask = {
      subtask,
      label: above ? `${above.label}.${index + 1}` : `${index + 1}`,
      depth: above ? above.depth + 1 : 0,
      parent: above?.subtask ?? null,
      siblings,
    }
    return [placed, ...flattenSubtasks(subtask.children, placed)]
  })
}

/** A parent is only a heading for its children, so leaves are what counts as work. */
function leavesOf(card: Pick<Card, 'subtasks'>): PlacedSubtask[] {
  return flattenSubtasks(card.subtasks).filter(({ subtask }) => subtask.children.length === 0)
}

export function openLeavesOf(card: Pick<Card, 'subtasks'>): PlacedSubtask[] {
  return leavesOf(card).filter(({ subtask }) => !subtask.done)
}

export function progressOf(card: Pick<Card, 'subtasks'>): Progress {
  const leaves = leavesOf(card)
  return { done: leaves.filter(({ subtask }) => subtask.done).length, total: leaves.length }
}
