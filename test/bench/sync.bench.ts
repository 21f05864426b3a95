import { Team } from '../helpers/clones.ts'
import { PB } from '../helpers/scratch.ts'
import { fillBoard } from '../helpers/synthetic-board.ts'
import { type BenchOptions, timeAgainstBareStart, timeOnce } from './measure.ts'

const CLAIMS = 40

export async function* rows({ runs }: BenchOptions) {
  for (const cards of [100, 5_000]) {
    const [sender, receiver] = await new Team().synced(2, (first) => fillBoard(first, cards))
    const syncIn = ({ root, scratch }) => ({
      program: process.execPath,
      args: [PB, 'sync'],
      cwd: root,
      env: scratch.env,
    })
    const change = (run: number) => sender.json(['update', String(cards - 9), '--note', `Note ${run}`])
    const sending = timeAgainstBareStart(runs, (run) => change(run) && syncIn(sender))
    const receiving = timeAgainstBareStart(runs, (run) => change(run) && timeOnce(syncIn(sender)) && syncIn(receiver))
    yield { what: `Send one changed card, ${cards} cards`, measured: sending.text }
    yield { what: `Receive one changed card, ${cards} cards`, measured: receiving.text }
  }
  for (const count of [1, 2, 4, 8]) {
    const clones = await new Team().synced(count, (first) => {
      for (let index = 0; index < CLAIMS; index++) first.json(['add', `Card ${index}`])
    })
    const start = performance.now()
    const drain = async (clone, index: number) => {
      while ((await clone.start(['pick', '--claim', `worker-${index}`]).finished).status === 0);
    }
    await Promise.all(clones.map(drain))
    const perSecond = (CLAIMS * 1000) / (performance.now() - start)
    yield { what: `Shared claims a second, ${count} racing`, measured: perSecond.toFixed(1) }
  }
}
