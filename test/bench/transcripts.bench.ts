import fs from 'node:fs'
import path from 'node:path'
import { ClaudeLog, oldRepository } from '../helpers/claude-log.ts'
import { PB, type Project, Scratch } from '../helpers/scratch.ts'
import { median, peakMebibytes, timeOnce } from './measure.ts'

/** Larger sizes, such as `TRANSCRIPT_MB=500,5000`, need that much free space in the temporary folder. */
const SIZES_MB = (process.env.TRANSCRIPT_MB ?? '100,500').split(',').map(Number)
const RUNS = 3
const PROJECTS = 10
const MEMORY_TARGET_MIB = 150
const SOURCE = Array.from(
  { length: 400 },
  (_, line) => `${line}\tconst item${line} = await load("key", { n: ${line} })`,
).join('\n')

/** Mostly tool results, as real logs are: about 5 KB a record. */
function writeSession(project: Project, number: number) {
  const log = new ClaudeLog(project, { hoursAgo: 2 + (number % 600) })
  for (let turn = 0; turn < 1 + (number % 9); turn++) {
    log.prompt(`Add report ${number}x${turn} to the dashboard`)
    for (let step = 0; step < 12; step++) {
      const content = SOURCE.slice(0, 500 + ((number * 7919 + step * 104_729) % 12_000))
      log.tool('Read', { file_path: project.path(`src/part${step}.ts`) }, content, { outcome: { file: { content } } })
    }
    log.tool('Write', { file_path: project.path(`src/report${number}-${turn}.ts`) }).reply(SOURCE.slice(0, 600))
  }
  return log
}

export async function* rows() {
  const scratch = new Scratch()
  const projects = Array.from({ length: PROJECTS }, (_, index) => oldRepository(scratch.folder(`project${index}`)))
  const [project] = projects
  project.json(['init'])
  const timed = (args: string[], before = () => {}) =>
    median(
      Array.from({ length: RUNS }, () => {
        before()
        return timeOnce({ program: process.execPath, args: [PB, ...args], cwd: project.root, env: scratch.env })
      }),
    )
  const forget = () => fs.rmSync(path.join(scratch.userFolder, 'transcripts'), { recursive: true, force: true })
  const list = ['replay', '--list']
  const live = writeSession(project, 0)

  let [bytes, sessions] = [0, 1]
  for (const megabytes of SIZES_MB) {
    for (; bytes < megabytes * 1e6; sessions++) {
      bytes += fs.statSync(writeSession(projects[sessions % PROJECTS], sessions).file).size
    }
    const row = (what: string, milliseconds: number, limit?: number) => ({
      what: `${what}, ${megabytes} MB in ${sessions} logs`,
      measured: `${milliseconds.toFixed(0)} ms`,
      ...(limit && { target: `${limit} ms`, met: milliseconds <= limit }),
    })
    const at500 = (limit: number) => (megabytes === 500 ? limit : undefined)
    yield row('First scan', timed(list, forget), at500(1200))
    yield row('Restart', timed(list), at500(360))
    yield row(
      'One new line',
      timed(list, () => void live.reply('More')),
      at500(1000),
    )
    forget()
    const peak = peakMebibytes(project, list)
    yield {
      what: `Peak memory of the first scan, ${megabytes} MB`,
      measured: `${peak.toFixed(0)} MiB`,
      target: `${MEMORY_TARGET_MIB} MiB`,
      met: peak <= MEMORY_TARGET_MIB,
    }
    const undo = () => void project.json(['replay', '--undo'])
    const replay = timed(['replay', '--days', '30'], undo)
    yield row(`\`replay\` of ${project.json(['list', '--all']).length} cards from a tenth of the logs`, replay)
    yield row('`tokens`', timed(['tokens', '1']))
  }
}
