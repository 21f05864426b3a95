import { lazy } from 'react'
import type { FoundBoard } from '../../../api/operations/transfer.ts'
import { call } from '../../client/call.ts'
import { openDialog } from '../../stores/dialogs.ts'

const ImportDialog = lazy(async () => ({ default: (await import('./import-dialog.tsx')).ImportDialog }))
const ExportDialog = lazy(async () => ({ default: (await import('./export-dialog.tsx')).ExportDialog }))

/** With `source`, the dialog opens at the preview of that board. */
export const openImport = (project: string, source?: FoundBoard): Promise<void> =>
  openDialog(ImportDialog, { project, source })

export const openExport = (project: string): Promise<void> => openDialog(ExportDialog, { project })

export const openFound = (project: string, boards: FoundBoard[]): Promise<void> =>
  openImport(project, boards.length === 1 ? boards[0] : undefined)

export async function offerImport(project: string): Promise<void> {
  const boards = await call('transfer.offers', {}, project)
  if (boards.length > 0) await openFound(project, boards)
}
