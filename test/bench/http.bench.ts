import { once } from 'node:events'
import { Scratch } from '../helpers/scratch.ts'
import { Served } from '../helpers/server.ts'
import { fillBoard } from '../helpers/synthetic-board.ts'
import { type BenchOptions, bareStartMs, median, percentile } from './measure.ts'

const SIZES = [{ cards: 100, target: 0.5 }, { cards: 5_000 }]
const VISIBLE_WITHIN = 3
const WARM_UP_RUNS = 3

async function timesOf(runs: number, measure: (run: number) => Promise<number>) {
  const times: number[] = []
  for (let run = 0; run < WARM_UP_RUNS + runs; run++) times.push(await measure(run))
  return times.slice(WARM_UP_RUNS)
}

export async function* rows({ runs }: BenchOptions) {
  for (const { cards, target } of SIZES) {
    const project = new Scratch().project()
    await fillBoard(project, cards)
    const card = String(project.json(['list', '--column', 'backlog'])[0].num)
    const bare = bareStartMs(project.scratch.env)
    const row = (what: string, milliseconds: number, most?: number) => ({
      what: `${what}, ${cards.toLocaleString('en')} cards`,
      measured: `${(milliseconds / bare).toFixed(2)}x (${milliseconds.toFixed(1)} ms)`,
      ...(most && { target: `${most}x`, met: milliseconds / bare <= most }),
    })
    const inputs = {
      'card.add': (run: number) => ({ title: `Timed card ${run}` }),
      'card.move': (run: number) => ({ cards: [card], column: run % 2 ? 'task' : 'inprogress' }),
      'card.get': () => ({ card }),
      'board.digest': () => ({}),
      'recall.search': () => ({ question: 'why did the refund webhook time out?' }),
    }
    try {
      const server = await Served.start(project)
      for (const [operation, inputFor] of Object.entries(inputs)) {
        const times = await timesOf(runs, async (run) => {
          const start = performance.now()
          const reply = await server.send(operation, inputFor(run))
          if (!reply.ok) throw new Error(reply.problem.message)
          return performance.now() - start
        })
        yield row(`\`${operation}\` over HTTP`, median(times), operation === 'recall.search' ? undefined : target)
      }

      const events = await server.events()
      const delays = await timesOf(runs, async (run) => {
        const before = events.of('board').length
        const written = project.start(['add', `Watched card ${run}`]).finished
        while (events.of('board').length === before) await once(events.response, 'data')
        const arrived = Date.now()
        await written
        return arrived - Date.parse(project.board().updatedAt)
      })
      yield row('From the start of a CLI transaction to its event, p95', percentile(delays, 0.95), VISIBLE_WITHIN)
    } finally {
      await Served.stopAll()
    }
  }
}
