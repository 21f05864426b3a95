import { setTimeout as sleep } from 'node:timers/promises'
import type { Card } from '../../core/board/model.ts'
import type { Run } from '../../core/dispatch/model.ts'
import { Problem } from '../../core/problem.ts'
import { refusal } from './approvals.ts'
import { Shift } from './shift.ts'
import { liveHost, publicRun } from './situation.ts'
import type { Store } from './store.ts'

const PATIENCE_MS = 60_000
const PAUSE_MS = 100

/** Asks the board's dispatcher to stop the run. If that has died, this process settles its runs instead. */
export async function stopRun(store: Store, card: Card): Promise<Run> {
  const id = await store.change(({ runs }) => {
    const run = runs.find(({ cardId, ending }) => cardId === card.id && !ending)
    if (!run) throw refusal('not-running', card, 'is not being worked on.', 'pb dispatch status')
    run.isStopAsked = true
    return run.id
  })
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(PAUSE_MS)) {
    if (!liveHost(store.state())) await Shift.begin(store, { wake() {}, onRun() {} })?.end()
    const run = store.state().runs.find((own) => own.id === id)
    if (run?.isPosted) return publicRun(run)
  }
  throw new Problem('busy', `The dispatcher has not stopped #${card.num} yet. The request stands.`, {
    fix: 'pb dispatch status',
  })
}
