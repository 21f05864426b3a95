import { Dispatching } from '../helpers/dispatching.ts'
import { PB } from '../helpers/scratch.ts'
import { soak } from '../helpers/soak.ts'
import { type BenchOptions, timeAgainstBareStart } from './measure.ts'

const CARDS = 20
const SOAK_CARDS = 200
const SEED = 20_270_102

export async function* rows({ runs }: BenchOptions) {
  const bench = new Dispatching().scripted({ command: 'echo x > card-$PULSEBOARD_CARD.txt', checks: ['true'] })
  bench.configure({ concurrency: 1, reviewCap: CARDS })
  bench.queue(...Array.from({ length: CARDS }, (_, index) => bench.add(`Card ${index}`)))
  const start = performance.now()
  const { passed } = bench.once()
  const each = (performance.now() - start) / passed.length
  yield {
    what: `Claim to Review with an instant agent, ${passed.length} cards`,
    measured: `${each.toFixed(0)} ms each`,
  }
  const { root, scratch } = bench.project
  const status = { program: process.execPath, args: [PB, 'dispatch', 'status'], cwd: root, env: scratch.env }
  yield { what: '`dispatch status`', measured: timeAgainstBareStart(runs, () => status).text }

  const result = await soak(SOAK_CARDS, SEED)
  yield {
    what: `Soak of ${SOAK_CARDS} cards with random kills`,
    measured: `${result.passed} passed once, ${result.blocked} blocked with a reason; ${result.starts} agent starts, ${result.kills} kills, ${result.seconds.toFixed(0)} s`,
    target: 'no leftover process or worktree',
  }
}
