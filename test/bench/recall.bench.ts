import fs from 'node:fs'
import path from 'node:path'
import { getEncoding } from 'js-tiktoken'
import { PB, type Project, REPOSITORY, Scratch } from '../helpers/scratch.ts'
import { fillBoard } from '../helpers/synthetic-board.ts'
import { type BenchOptions, type Row, timeAgainstBareStart } from './measure.ts'

const SIZES = [{ cards: 1_000, target: 5 }, { cards: 5_000, target: 10 }, { cards: 50_000 }]
const QUESTIONS = [
  'why did the refund webhook time out?',
  'what did we do about login tokens in May?',
  'src/cart/invoice.ts',
  'how was the slow search of the catalogue made faster',
]
const COLD_RUNS = 3
const DATA = path.join(REPOSITORY, '..', 'shared', 'data')
const LEAST_FOUND = 0.85
const MOST_TOKENS = 500

function* timings(project: Project, label: string, questions: string[], runs: number, target?: number): Generator<Row> {
  const { env, userFolder } = project.scratch
  const cases = [
    { name: '', runs, target, prepare: () => {} },
    { name: ', after a write', runs, target, prepare: (run: number) => project.json(['add', `Timed card ${run}`]) },
    {
      name: ', with no index yet',
      runs: COLD_RUNS,
      prepare: () => fs.rmSync(path.join(userFolder, 'cache', 'recall'), { recursive: true, force: true }),
    },
  ]
  for (const own of cases) {
    const { ratio, text } = timeAgainstBareStart(own.runs, (run) => {
      own.prepare(run)
      return {
        program: process.execPath,
        args: [PB, 'recall', questions[run % questions.length]],
        cwd: project.root,
        env,
      }
    })
    const verdict = own.target ? { target: `${own.target}x`, met: ratio <= own.target } : {}
    yield { what: `\`recall\`, ${label}${own.name}`, measured: text, ...verdict }
  }
}

/** Model-written, model-labelled questions on the board of MrLesk/Backlog.md. */
function* quality(runs: number): Generator<Row> {
  const file = path.join(DATA, 'recall', 'backlog-md.jsonl')
  if (!fs.existsSync(file)) {
    yield { what: 'Right card in the top 5', measured: `not measured: ${file} is absent` }
    return
  }
  const project = new Scratch().project()
  project.json(['import', path.join(DATA, 'boards', 'backlog-md', 'Backlog.md')])
  const labelled = fs
    .readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const questions = labelled.map(({ q }) => q)
  const asJson = questions.map((question) => project.pb(['recall', question, '--json']).stdout)
  const found = labelled.filter(({ answers }, index) =>
    JSON.parse(asJson[index]).some(({ source }) => answers.includes(source.id)),
  ).length
  yield {
    what: 'Right card in the top 5, Backlog.md board',
    measured: `${found} of ${labelled.length}`,
    target: `${LEAST_FOUND * 100}%`,
    met: found / labelled.length >= LEAST_FOUND,
  }
  const encoding = getEncoding('cl100k_base')
  const asText = questions.map((question) => project.pb(['recall', question]).stdout)
  for (const [form, answers] of Object.entries({ text: asText, JSON: asJson })) {
    const mean = answers.reduce((sum, answer) => sum + encoding.encode(answer).length, 0) / answers.length
    yield {
      what: `Tokens in an answer, as ${form}`,
      measured: mean.toFixed(0),
      target: `${MOST_TOKENS}`,
      met: mean <= MOST_TOKENS,
    }
  }
  yield* timings(project, 'Backlog.md board', questions, runs, SIZES[0].target)
}

export async function* rows({ runs }: BenchOptions) {
  yield* quality(runs)
  for (const { cards, target } of SIZES) {
    const project = new Scratch().project()
    await fillBoard(project, cards, { finishedShare: Math.max(0.9, 1 - 500 / cards) })
    yield* timings(project, `${cards.toLocaleString('en')} cards`, QUESTIONS, runs, target)
  }
}
