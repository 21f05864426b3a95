import * as v from 'valibot'
import * as field from '../fields.ts'
import { returning } from '../operation.ts'

export interface RecoveryCopy {
  boardId: string
  name: string
  /** The project folder that it was kept for. */
  root: string
  rev: number
  savedAt: string
  cards: number
}

export interface InitOutcome {
  /** Of `board.json`. */
  path: string
  root: string
  status: 'created' | 'existing' | 'restored'
  /** The copy of a board that this folder had before, which `storage.recover` can bring back. */
  earlier: RecoveryCopy | null
}

export interface RecoveryReport {
  path: string
  /** What is wrong now; empty when the board and its archive are whole. */
  damage: string[]
  revisions: { rev: number; savedAt: string }[]
  /** Copies of other boards that this folder had, or whose folder is gone. */
  otherCopies: RecoveryCopy[]
  /** What `apply` restores, or did restore. */
  restores: RecoveryCopy | null
  applied: boolean
  /** Where the damaged files were put. */
  setAside: string[]
}

export interface Repairs {
  changes: string[]
  applied: boolean
}

export const storageOperations = {
  /** Starts a board for the project that holds `folder`, and adds it to the registry. Safe to repeat. */
  'storage.init': returning<InitOutcome>()(
    v.strictObject({ folder: field.line, name: v.optional(field.label), restore: field.flag }),
  ),
  'storage.recover': returning<RecoveryReport>()(
    v.strictObject({ rev: v.optional(field.count), from: v.optional(field.label), apply: field.flag }),
  ),
  'storage.migrate': returning<Repairs & { formatVersion: number }>()(v.strictObject({ apply: field.flag })),
  'storage.repairLinks': returning<Repairs>()(v.strictObject({ apply: field.flag })),
}
