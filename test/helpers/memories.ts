import fs from 'node:fs'
import path from 'node:path'
import { ClaudeLog } from './claude-log.ts'
import type { Project, Scratch } from './scratch.ts'

export const memoryText = (name: string, body = '', description = `About ${name}`) =>
  `---\nname: ${name}\ndescription: ${description}\nmetadata:\n  type: project\n---\n\n${body}\n`

/** The folder in which Claude Code keeps a project's memories. */
export class Memories {
  readonly id: string
  readonly folder: string

  constructor(readonly project: Project) {
    this.id = project.root.replace(/[^A-Za-z0-9]/g, '-')
    this.folder = path.join(project.scratch.home, '.claude', 'projects', this.id, 'memory')
    fs.mkdirSync(this.folder, { recursive: true })
  }

  path(file: string) {
    return path.join(this.folder, file)
  }

  text(file: string) {
    return fs.readFileSync(this.path(file), 'utf8')
  }

  write(file: string, content: string | Buffer) {
    fs.mkdirSync(path.dirname(this.path(file)), { recursive: true })
    fs.writeFileSync(this.path(file), content)
    return this
  }

  /** A usual memory, with its line in the index. */
  add(name: string, body = '') {
    fs.appendFileSync(this.path('MEMORY.md'), `- [${name}](${name}.md) — About ${name}\n`)
    return this.write(`${name}.md`, memoryText(name, body))
  }

  /** A successful Read, by a new session unless one is given. */
  read(name: string, log = new ClaudeLog(this.project).prompt(`Look up ${name}`)) {
    return log.tool('Read', { file_path: this.path(`${name}.md`) })
  }
}

const SOURCE = Array.from(
  { length: 400 },
  (_, line) => `${line}\tconst item${line} = await load("key", { n: ${line} })`,
).join('\n')
const WORDS = 'cart tax queue cache deploy schema token retry index branch review socket backup parser router'.split(
  ' ',
)

/**
 * A seeded tree of linked memories, and sessions that read them in every way or fail to. `megabytes` adds sessions,
 * filled with other work, until the logs are that large. Returns the sessions that truly read each memory, by path.
 */
export function growGalaxy(scratch: Scratch, { memories = 100, links = 200, sessions = 30, megabytes = 0, seed = 1 }) {
  let state = seed
  const random = () => {
    state = (state * 48_271 + 11) % 2_147_483_647
    return state / 2_147_483_647
  }
  const below = (limit: number, skew = 1) => Math.floor(random() ** skew * limit)
  const words = (count: number) => Array.from({ length: count }, () => WORDS[below(WORDS.length)]).join(' ')
  const folders = Array.from(
    { length: Math.min(10, Math.ceil(memories / 30)) },
    (_, index) => new Memories(scratch.folder(`project${index}`)),
  )
  const names = Array.from({ length: memories }, (_, index) => `${words(2).replace(' ', '-')}-${index}`)
  const inFolder = (folder: number, skew: number) =>
    folder + folders.length * below(Math.floor(memories / folders.length), skew)
  const truth = new Map<string, Set<string>>()
  for (const [index, name] of names.entries()) {
    const folder = index % folders.length
    const targets = Array.from(
      { length: Math.floor(links / memories + random()) },
      () => `[[${names[inFolder(folder, 2)]}]]`,
    )
    folders[folder].add(name, `${words(120)}.\n\n${targets.join(' ')}`)
    truth.set(folders[folder].path(`${name}.md`), new Set())
  }
  for (let [number, bytes] = [0, 0]; number < sessions || bytes < megabytes * 1e6; number++) {
    const folder = below(folders.length)
    const { project } = folders[folder]
    const log = new ClaudeLog(project, { hoursAgo: 3 + below(600) }).prompt(`Look at ${words(4)}`)
    for (let reads = below(7); reads > 0; reads--) {
      const file = folders[folder].path(`${names[inFolder(folder, 3)]}.md`)
      const ways = [
        () => log.tool('Read', { file_path: file }, 'File does not exist.', { failed: true }),
        () => log.tool('Grep', { pattern: 'a', path: path.dirname(file) }, `Found 1 file\n${file}`),
        () => log.tool('Read', { file_path: file }),
        () => log.tool('Bash', { command: `cat "${file}" | head` }),
        () => log.tool('Grep', { pattern: 'a', path: path.dirname(file), output_mode: 'content' }, `${file}:3:a`),
        () => new ClaudeLog(project, { session: log.session, agent: `a${reads}` }).tool('Read', { file_path: file }),
      ]
      const way = below(ways.length)
      ways[way]()
      if (way >= 2) truth.get(file).add(log.session)
    }
    for (let step = megabytes && below(300, 3); step > 0; step--) {
      const content = SOURCE.slice(0, 500 + below(12_000))
      log.tool('Read', { file_path: project.path(`src/part${step}.ts`) }, content, { outcome: { file: { content } } })
      log.tool('Bash', { command: 'npm test' }, SOURCE.slice(0, below(3000))).reply(words(80))
    }
    bytes += fs.statSync(log.file).size
    if (below(10) === 0) bytes += fs.statSync(log.fork().file).size
  }
  return { truth, folders, names }
}
