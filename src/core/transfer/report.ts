import type { Column, LinkType } from '../board/model.ts'

export const FORMAT_NAMES = {
  workboard: 'WorkBoard',
  'backlog-md': 'Backlog.md',
  'kanban-md': 'kanban-md',
  beads: 'beads',
  mdboard: 'mdboard',
  kanbanito: 'Kanbanito',
  obsidian: 'Obsidian Kanban',
  pulseboard: 'Pulseboard',
} as const
export type ImportFormat = keyof typeof FORMAT_NAMES

/** A stable name for a reason, by which the app finds a translation. */
export type Cause = 'not-a-card' | 'unreadable' | 'deleted' | 'temporary' | 'bad-value' | 'shortened' | 'stale'

export interface Remark {
  path: string
  reason: string
  cause: Cause
}

export interface UnresolvedLink {
  path: string
  /** The source's id of the card that has the link. */
  id: string
  type: LinkType
  target: string
  reason: string
}

export interface MergeReport {
  /** Cards that are new here. */
  imported: number
  updated: number
  unchanged: number
  /** The new cards, by column. */
  columns: (Pick<Column, 'id' | 'name' | 'kind'> & { count: number; isNew: boolean })[]
  renumbered: { id: string; from: number; to: number }[]
  /** Fields that changed both in the source and here, and stay as they are here. */
  kept: { num: number; fields: string[] }[]
  unresolved: UnresolvedLink[]
  skipped: Remark[]
  warnings: Remark[]
}

export function emptyReport(): MergeReport {
  const lists = { columns: [], renumbered: [], kept: [], unresolved: [], skipped: [], warnings: [] }
  return { imported: 0, updated: 0, unchanged: 0, ...lists }
}

export function countArrival(report: MergeReport, { id, name, kind }: Column, isNew: boolean): void {
  report.imported++
  const column = report.columns.find((candidate) => candidate.id === id)
  if (column) column.count++
  else report.columns.push({ id, name, kind, count: 1, isNew })
}
