import fs from 'node:fs'
import path from 'node:path'
import type { ImportReport } from '../../api/operations/transfer.ts'
import { Problem } from '../../core/problem.ts'
import { mergeForeign } from '../../core/transfer/merge.ts'
import { emptyReport } from '../../core/transfer/report.ts'
import { type OperationContext, write } from '../operations/context.ts'
import { locateBoard, projectPath } from '../projects/locate.ts'
import { ADAPTERS, findBoards } from './detect.ts'

export async function importBoard(target: string, dryRun: boolean, context: OperationContext): Promise<ImportReport> {
  const location = locateBoard(context)
  const [found] = findBoards(path.resolve(context.cwd, target))
  const board = found && ADAPTERS[found.format]?.read(found.path)
  if (!board) throw new Problem('not-found', `${target} holds no board that Pulseboard can import.`)
  const provenance = {
    format: found.format,
    place: projectPath(location, context.cwd, found.path),
    isVacated: (place: string): boolean => !fs.existsSync(path.resolve(location.root, place)),
  }
  const report = emptyReport()
  await write({ ...context, actor: { by: 'import' } }, (draft) => mergeForeign(draft, board, provenance, report), {
    dryRun,
  })
  return { format: found.format, paths: [found.path], dryRun, ...report }
}
