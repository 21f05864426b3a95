import { setTimeout as pause } from 'node:timers/promises'
import type { Session } from '../../core/board/session.ts'
import { PERSON } from '../agents/caller.ts'
import { updateSession } from '../agents/session-store.ts'
import type { OperationContext } from '../operations/context.ts'
import { perform } from '../operations/index.ts'
import { locationAt } from '../projects/location.ts'
import { sessionIdFor } from './history.ts'
import { InventedRuns } from './runs.ts'
import type { AgentScript, Job } from './script.ts'

/** How long the person is needed, in steps. */
const STEPS_OF_WAITING = 2

export interface Pace {
  /** The usual time between two things that an agent does. */
  stepMs: number
  signal: AbortSignal
}

/** Works through its jobs over and over, by the operations that a real agent's commands run. */
export class SimulatedAgent {
  private readonly root: string
  private readonly script: AgentScript
  private readonly pace: Pace
  private readonly session: string
  private readonly asAgent: OperationContext
  private readonly asPerson: OperationContext
  /** The id of each job's card. */
  private readonly cards = new Map<Job, string>()

  constructor(root: string, script: AgentScript, pace: Pace) {
    this.root = root
    this.script = script
    this.pace = pace
    this.session = sessionIdFor(root + script.client)
    this.asPerson = { cwd: root, ...PERSON }
    this.asAgent = { cwd: root, actor: { by: script.client, session: this.session } }
  }

  /** Puts its jobs on the board and gets halfway through the first, so that the demo opens on work under way. */
  async prepare(): Promise<void> {
    for (const job of this.script.jobs) await this.add(job)
    const [first] = this.script.jobs
    if (!first) return
    const tick = first.subtasks.slice(0, first.subtasks.length / 2)
    await perform('card.move', { cards: [this.cardOf(first)], column: 'inprogress', tick }, this.asAgent)
  }

  async run(): Promise<void> {
    const { jobs } = this.script
    for (let turn = 0; !this.pace.signal.aborted; turn++) {
      // The person is free to move or delete a card meanwhile. The agent then goes on to its next job.
      await this.attempt(jobs[turn % jobs.length] as Job).catch(() => {})
      await this.rest()
      // The job that comes after the next one goes back on the list in good time.
      if (turn >= jobs.length - 1) await this.renew(jobs[(turn + 1) % jobs.length] as Job).catch(() => {})
    }
  }

  private cardOf(job: Job): string {
    return this.cards.get(job) ?? ''
  }

  private async add(job: Job): Promise<void> {
    const { title, tags, priority, origin, subtasks, due } = job
    const input = { title, tags, priority, origin, subtasks, due, urgent: false }
    this.cards.set(job, (await perform('card.add', input, this.asPerson)).card.id)
  }

  /** The earlier card goes, so that a demo left running does not fill Done with repeats. */
  private async renew(job: Job): Promise<void> {
    const earlier = this.cardOf(job)
    await this.add(job)
    await perform('card.delete', { cards: [earlier] }, this.asPerson)
  }

  private async attempt(job: Job): Promise<void> {
    const { dispatchedTo } = this.script
    if (!dispatchedTo) return this.work(job)
    const runs = new InventedRuns(this.root)
    const id = await runs.begin(this.cardOf(job), dispatchedTo)
    await runs.step(id, `Reading ${job.files.join(', ')}`)
    await this.work(job, (line) => runs.step(id, line)).then(
      () => runs.end(id, 'passed'),
      () => runs.end(id, 'withdrawn'),
    )
  }

  private async work(job: Job, log?: (line: string) => Promise<void>): Promise<void> {
    const card = this.cardOf(job)
    const [started] = await perform('card.move', { cards: [card], column: 'inprogress', force: true }, this.asAgent)
    const open = started?.subtasks.filter(({ done }) => !done) ?? []
    for (const [index, { id, text }] of open.entries()) {
      await log?.(`\n${text}`)
      await this.rest()
      if (job.asks && index === 0) await this.ask(job.asks)
      const file = job.files[index % job.files.length] ?? 'README.md'
      await this.changeSession({ lastEdit: { file, at: new Date().toISOString() } })
      await perform('card.update', { cards: [card], addFiles: [file] }, this.asAgent)
      await log?.(`  Edit ${file}`)
      await perform('subtask.tick', { card, subtasks: [id], done: true }, this.asAgent)
    }
    await log?.(`\n${job.writeup}`)
    await this.rest(0.5)
    await perform('card.move', { cards: [card], column: 'done', writeup: job.writeup }, this.asAgent)
  }

  private async ask(need: NonNullable<Job['asks']>): Promise<void> {
    await this.changeSession({ state: 'needs-you', need: { ...need, at: new Date().toISOString() } })
    await this.rest(STEPS_OF_WAITING)
  }

  private changeSession(change: Partial<Session>): Promise<Session> {
    const identity = { id: this.session, client: this.script.client }
    return updateSession(locationAt(this.root), identity, (session) => Object.assign(session, change))
  }

  private async rest(steps = 1): Promise<void> {
    const { stepMs, signal } = this.pace
    await pause(steps * stepMs * (0.6 + 0.8 * Math.random()), undefined, { signal }).catch(() => {})
  }
}
