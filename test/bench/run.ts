import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { parseArgs } from 'node:util'
import { Scratch } from '../helpers/scratch.ts'
import { bareStartMs, type Row } from './measure.ts'

// Usage: npm run bench -- [SUITE...] [--runs N] [--workboard CHECKOUT] [--backlog EXECUTABLE]
// A suite is a file `SUITE.bench.ts` here, which exports an async generator `rows(options)`.

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '21' }, workboard: { type: 'string' }, backlog: { type: 'string' } },
})
const { runs, ...peers } = values
const all = fs.readdirSync(import.meta.dirname).flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? [])

const line = ({ what, measured, target = '', met, peer = '' }: Row) =>
  `| ${what} | ${measured} | ${target}${met === false ? ': **missed**' : ''} | ${peer} |`

await import('../../build/build-cli.ts')
try {
  const bare = bareStartMs(new Scratch().env).toFixed(0)
  console.log(
    `Node ${process.version}, ${os.availableParallelism()} cores, ${os.type()}. A bare start takes ${bare} ms.`,
  )
  for (const suite of positionals.length > 0 ? positionals : all) {
    const { rows } = await import(`./${suite}.bench.ts`)
    console.log(`\n## ${suite}\n\n| What | Measured | Target | Peers |\n|---|---|---|---|`)
    const located = Object.fromEntries(Object.entries(peers).map(([name, where]) => [name, path.resolve(where)]))
    for await (const row of rows({ runs: Number(runs), peers: located })) console.log(line(row))
  }
} finally {
  Scratch.removeAll()
}
