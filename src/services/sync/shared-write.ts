import type { Draft } from '../../core/board/draft.ts'
import { describeProblem, Problem } from '../../core/problem.ts'
import { type OperationContext, read, write } from '../operations/context.ts'
import { locateBoard } from '../projects/locate.ts'
import { readSyncSettings } from './settings.ts'

/** For writes that give a card to somebody or take it away. With sync on, they hold only once the remote has them. */
export async function sharedWrite<Result>(
  context: OperationContext,
  command: (draft: Draft) => Result,
): Promise<Result> {
  const location = locateBoard(context)
  const { remote: name } = readSyncSettings(location)
  if (name === null) return write(context, command)
  const [{ SyncRepository }, { writeThroughRemote }] = await Promise.all([
    import('./repository.ts'),
    import('./sync.ts'),
  ])
  // Reading is what makes the caller's session known.
  await read(context)
  try {
    const repository = await SyncRepository.open(location.root)
    return await writeThroughRemote(location, repository, await repository.remoteNamed(name), context.actor, command)
  } catch (error) {
    const { reason, message } = describeProblem(error)
    if (reason !== 'remote-failed' && reason !== 'unknown-remote') throw error
    throw new Problem(
      'refused',
      `This board is shared, so a claim holds only once ${name} has accepted it. ${message}`,
      {
        reason: 'claim-offline',
        params: { remote: name },
        fix: 'Try again when it can be reached, or work alone: pb sync --off',
      },
    )
  }
}
