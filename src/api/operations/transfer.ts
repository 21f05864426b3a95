import * as v from 'valibot'
import { LANGUAGES } from '../../core/messages/catalogue.ts'
import { FORMAT_NAMES, type ImportFormat, type MergeReport } from '../../core/transfer/report.ts'
import * as field from '../fields.ts'
import { returning } from '../operation.ts'

export const IMPORT_FORMATS = Object.keys(FORMAT_NAMES) as ImportFormat[]

/** `md` is a report, and `cards` one Markdown file per card. */
export const EXPORT_FORMATS = ['html', 'md', 'cards', 'csv', 'json'] as const
export type ExportFormat = (typeof EXPORT_FORMATS)[number]

export interface FoundBoard {
  format: ImportFormat
  path: string
}

export interface ImportReport extends MergeReport {
  format: ImportFormat
  /** The boards that were read. Only a folder of Obsidian boards has several. */
  paths: string[]
  dryRun: boolean
}

export interface ExportedFile {
  name: string
  content: string
}

export interface Exported {
  format: ExportFormat
  /** A name for the file, or for the folder of cards. */
  name: string
  boardId: string
  files: ExportedFile[]
  cards: number
  /** Private cards that are in the export, and those that were left out of it. */
  privateCards: number
  withheld: number
}

export const transferOperations = {
  /** Other tools' boards in the caller's folder. Like the next, it needs no board. */
  'transfer.offers': returning<FoundBoard[]>()(field.nothing),
  /** The projects in WorkBoard's own list that have no board here yet. */
  'transfer.workboards': returning<string[]>()(field.nothing),
  'transfer.import': returning<ImportReport>()(
    v.strictObject({ path: field.line, format: v.optional(field.oneOf(IMPORT_FORMATS)), dryRun: field.flag }),
  ),
  'transfer.export': returning<Exported>()(
    v.strictObject({
      format: field.oneOf(EXPORT_FORMATS),
      recent: v.optional(field.count),
      sinceDays: v.optional(field.count),
      withPrivate: field.flag,
      /** In a snapshot or report, also the origin, notes and comments. */
      full: field.flag,
      language: v.optional(field.oneOf(LANGUAGES)),
    }),
  ),
}
