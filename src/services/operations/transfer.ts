import { importBoard } from '../importers/import-board.ts'
import type { Handlers } from './context.ts'

export { transferOperations as operations } from '../../api/operations/transfer.ts'

export const handlers: Handlers<'transfer'> = {
  'transfer.import': ({ path, dryRun = false }, context) => importBoard(path, dryRun, context),
}
