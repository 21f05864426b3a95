import { getEncoding } from 'js-tiktoken'
import { pluginResource, SKILL_PATH } from '../../src/services/agents/setup/clients/common.ts'
import { connectMcp } from '../helpers/mcp-client.ts'
import { Scratch } from '../helpers/scratch.ts'
import { fillBoard } from '../helpers/synthetic-board.ts'
import { type BenchOptions, bareStartMs, median, type Row } from './measure.ts'

const MOST_TOKENS = 1000
const SHARE_OF_BARE_START = 0.5

function tokenRow(what: string, text: string, peer: string): Row {
  const { length } = getEncoding('cl100k_base').encode(text)
  return { what, measured: `${length} tokens`, target: `at most ${MOST_TOKENS}`, met: length <= MOST_TOKENS, peer }
}

export async function* rows({ runs }: BenchOptions): AsyncGenerator<Row> {
  yield tokenRow('Skill', pluginResource(...SKILL_PATH), '6,016 (WorkBoard)')
  for (const size of [100, 5000]) {
    const project = new Scratch().project()
    await fillBoard(project, size)
    const { client, call } = await connectMcp(project)
    const isJudged = size === 100
    if (isJudged) yield tokenRow('MCP tool list', JSON.stringify((await client.listTools()).tools), '4,061')

    const inputs: Record<string, (run: number) => Record<string, unknown>> = {
      'board card': () => ({ card: '7' }),
      board: () => ({}),
      recall: () => ({ question: 'why does the invoice webhook retry' }),
      add: (run) => ({ title: `Timed card ${run}` }),
      pick: () => ({}),
      fly: (run) => ({ card: String(size + 1), column: run % 2 ? 'backlog' : 'blocked', force: true }),
    }
    for (const [tool, inputFor] of Object.entries(inputs)) {
      const times: number[] = []
      for (let run = 0; run <= runs; run++) {
        const start = performance.now()
        const { failed, text } = await call(tool.split(' ')[0], inputFor(run))
        if (failed) throw new Error(`${tool}: ${text}`)
        times.push(performance.now() - start)
      }
      const milliseconds = median(times.slice(1))
      const ratio = milliseconds / bareStartMs(project.scratch.env, runs)
      yield {
        what: `MCP \`${tool}\`, ${size} cards`,
        measured: `${ratio.toFixed(2)}x (${milliseconds.toFixed(1)} ms)`,
        ...(isJudged && { target: `under ${SHARE_OF_BARE_START}x`, met: ratio < SHARE_OF_BARE_START }),
      }
    }
    await client.close()
  }
}
