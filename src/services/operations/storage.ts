import { repairLinks } from '../../core/board/commands/links.ts'
import { FORMAT_VERSION } from '../../core/board/model.ts'
import { locateBoard, locateForRecovery, projectFolderNamedBy } from '../projects/locate.ts'
import { openBoardFile } from '../storage/board-adapter.ts'
import { initBoard } from '../storage/init.ts'
import { recover } from '../storage/recover.ts'
import { type Handlers, write } from './context.ts'

export { storageOperations as operations } from '../../api/operations/storage.ts'

export const handlers: Handlers<'storage'> = {
  'storage.init': ({ folder, ...options }, context) => initBoard(projectFolderNamedBy(context.cwd, folder), options),

  'storage.recover': (request, context) => recover(locateForRecovery(context), request),

  // There is one format version, so the only thing to bring up to date is a file that was written by hand.
  'storage.migrate': async ({ apply = false }, context) => {
    const isAsWritten = openBoardFile(locateBoard(context)).checksum !== null
    const changes = isAsWritten ? [] : ['fill in the fields that an outside edit left out, and store the standard form']
    if (apply) await write(context, () => {})
    return { formatVersion: FORMAT_VERSION, changes, applied: apply }
  },

  'storage.repairLinks': async ({ apply = false }, context) => ({
    changes: await write(context, repairLinks, { dryRun: !apply }),
    applied: apply,
  }),
}
