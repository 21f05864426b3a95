import { create } from 'zustand'
import type { DispatchStatus, QueueEntry } from '../../../api/operations/dispatch.ts'
import type { ProblemData } from '../../../core/problem.ts'
import { attempt, call } from '../../client/call.ts'
import { followProject } from '../../client/follow-project.ts'
import { useBoard } from '../../stores/board.ts'
import { navigate } from '../../stores/route.ts'

interface DispatchState {
  status: DispatchStatus | undefined
  problem: ProblemData | undefined
  /** By card id. */
  entries: ReadonlyMap<string, QueueEntry>
  /** The key of the item that the Runs view shows: a card's id, or an earlier run's. */
  selected: string | undefined
}

export type Standing = 'queued' | 'running' | 'review' | 'blocked' | 'lapsed'

/** Of the open project. */
export const useDispatch = create<DispatchState>(() => ({
  status: undefined,
  problem: undefined,
  entries: new Map(),
  selected: undefined,
}))

let reload: (() => Promise<void>) | undefined

export function refreshDispatch(): Promise<void> {
  if (!reload) {
    reload = followProject(
      'dispatch',
      (project) => call('dispatch.status', {}, project),
      (status, problem) =>
        useDispatch.setState({ status, problem, entries: new Map(status?.queue.map((one) => [one.cardId, one])) }),
    )
    // An edit can make an approval lapse, also while no dispatcher is there to say so.
    useBoard.subscribe(({ header }, before) => {
      if (header?.rev !== before.header?.rev && useDispatch.getState().entries.size > 0) void refreshDispatch()
    })
  }
  return reload()
}

/** `attempt`, which resolves once the status shows its outcome. */
export const act: typeof attempt = (...request) => attempt(...request).finally(refreshDispatch)

export function standingOf({ state, wait }: QueueEntry): Standing | undefined {
  if (state === 'closed') return undefined
  return wait === 'lapsed' ? wait : state
}

export function showRun(cardId: string): void {
  useDispatch.setState({ selected: cardId })
  navigate({ view: 'runs', card: null })
}
