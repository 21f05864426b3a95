import * as v from 'valibot'
import type { ImportFormat, MergeReport } from '../../core/transfer/report.ts'
import * as field from '../fields.ts'
import { returning } from '../operation.ts'

export interface ImportReport extends MergeReport {
  format: ImportFormat
  /** The boards that were read. Only a folder of Obsidian boards has several. */
  paths: string[]
  dryRun: boolean
}

export const transferOperations = {
  'transfer.import': returning<ImportReport>()(v.strictObject({ path: field.line, dryRun: field.flag })),
}
