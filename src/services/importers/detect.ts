import fs from 'node:fs'
import path from 'node:path'
import { Problem } from '../../core/problem.ts'
import type { ImportFormat } from '../../core/transfer/report.ts'
import type { Adapter } from './adapter.ts'
import { backlogMd } from './backlog-md.ts'
import { beads } from './beads.ts'

export const ADAPTERS: Partial<Record<ImportFormat, Adapter>> = { 'backlog-md': backlogMd, beads }

export function findBoards(target: string): { format: ImportFormat; path: string }[] {
  if (!fs.existsSync(target)) throw new Problem('not-found', `${target} does not exist.`)
  return Object.entries(ADAPTERS).flatMap(([format, adapter]) => {
    const place = adapter.find(path.resolve(target))
    return place ? [{ format: format as ImportFormat, path: place }] : []
  })
}
