import { undoReplay } from '../../core/replay/commands.ts'
import { periodsOf } from '../../core/transcripts/spending.ts'
import { locateBoard } from '../projects/locate.ts'
import { cancelReplay, runReplay } from '../replay/run.ts'
import { inWorker } from '../transcripts/in-worker.ts'
import { type Handlers, read, write } from './context.ts'

export { replayOperations as operations } from '../../api/operations/replay.ts'

export const handlers: Handlers<'replay'> = {
  'replay.projects': async (input) => (await inWorker('projects', input)) ?? [],
  'replay.run': runReplay,
  'replay.cancel': async (_, context) => ({ wasRunning: cancelReplay(locateBoard(context).root) }),
  'replay.undo': ({ batch }, context) =>
    write({ ...context, actor: { by: 'replay' } }, (draft) => undoReplay(draft, batch)),
  async 'replay.tokens'({ card }, context) {
    const reader = await read(context)
    const periods = periodsOf(reader.board, reader.require(card), new Date().toISOString())
    return (periods.length > 0 && (await inWorker('spending', periods))) || null
  },
}
