import { execFileSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import type { Project } from './scratch.ts'

export const HOUR_MS = 3_600_000
export const USAGE = {
  input_tokens: 10,
  output_tokens: 20,
  cache_read_input_tokens: 300,
  cache_creation_input_tokens: 4,
}

/** Commits everything in the project as if at that time, and returns what git printed. */
export function commitAt(project: Project, subject: string, time: number, env = {}) {
  const date = new Date(time).toISOString()
  project.git('add', '-A')
  return execFileSync('git', ['commit', '-m', subject], {
    cwd: project.root,
    env: { ...project.scratch.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date, ...env },
    encoding: 'utf8',
  })
}

/** A repository whose first commit is older than any session of a test. */
export function oldRepository(folder: Project) {
  folder.git('init', '-q', '-b', 'main')
  folder.write('README.md', '# Start\n')
  commitAt(folder, 'Start', Date.now() - 2000 * HOUR_MS)
  return folder
}

/** Plays a Claude Code session in a project: it writes the log, and really makes the edits and commits. */
export class ClaudeLog {
  readonly session: string
  readonly file: string
  /** Moves on five seconds with each record. */
  clock: number
  cwd: string
  private readonly agent: string | undefined

  constructor(
    readonly project: Project,
    { hoursAgo = 5, session = randomUUID() as string, agent = undefined as string | undefined } = {},
  ) {
    this.session = session
    this.agent = agent
    this.cwd = project.root
    this.clock = Date.now() - hoursAgo * HOUR_MS
    const folder = path.join(project.scratch.home, '.claude', 'projects', project.root.replace(/[^A-Za-z0-9]/g, '-'))
    this.file = path.join(folder, agent ? `${session}/subagents/agent-${agent}.jsonl` : `${session}.jsonl`)
    fs.mkdirSync(path.dirname(this.file), { recursive: true })
  }

  get now() {
    return new Date(this.clock).toISOString()
  }

  record(type: string, fields: object) {
    this.clock += 5000
    const opening = { parentUuid: null, isSidechain: this.agent !== undefined, agentId: this.agent, type }
    const closing = { uuid: randomUUID(), timestamp: this.now, cwd: this.cwd, sessionId: this.session }
    fs.appendFileSync(this.file, `${JSON.stringify({ ...opening, ...fields, ...closing })}\n`)
    return this
  }

  prompt(content: unknown, fields = {}) {
    return this.record('user', { message: { role: 'user', content }, promptSource: 'typed', ...fields })
  }

  say(block: object, { id = `msg_${randomUUID()}`, usage = USAGE } = {}) {
    return this.record('assistant', { message: { id, role: 'assistant', model: 'opus', content: [block], usage } })
  }

  reply(text: string) {
    return this.say({ type: 'text', text })
  }

  tool(name: string, input: object, content = 'ok', { failed = false, outcome = {} } = {}) {
    const id = `toolu_${randomUUID()}`
    const result = { tool_use_id: id, type: 'tool_result', content, is_error: failed }
    this.say({ type: 'tool_use', id, name, input })
    return this.record('user', { message: { role: 'user', content: [result] }, toolUseResult: outcome })
  }

  edit(...files: string[]) {
    for (const file of files) {
      this.project.write(file, `${randomUUID()}\n`)
      this.tool('Write', { file_path: this.project.path(file) })
    }
    return this
  }

  commit(subject: string, { quiet = false } = {}) {
    const output = commitAt(this.project, subject, this.clock + 6000)
    return this.tool('Bash', { command: `git add -A && git commit -m "${subject}"` }, quiet ? '' : output)
  }

  /** A new session that begins with a copy of this one's records. */
  fork() {
    const fork = new ClaudeLog(this.project)
    fork.clock = this.clock + 60_000
    const queued = JSON.stringify({ type: 'queue-operation', timestamp: fork.now, sessionId: fork.session })
    fs.writeFileSync(
      fork.file,
      `${queued}\n${fs.readFileSync(this.file, 'utf8').replaceAll(this.session, fork.session)}`,
    )
    return fork
  }
}
