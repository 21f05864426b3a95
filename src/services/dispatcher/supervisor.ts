import type { DispatchSettings, Ending, Run } from '../../core/dispatch/model.ts'
import { isDaySpent, spentToday } from '../../core/dispatch/quota.ts'
import { describeProblem } from '../../core/problem.ts'
import type { Attempt } from './attempt.ts'
import { type ChildOptions, runChild } from './child.ts'
import type { Trail } from './process-tree.ts'
import { RunLog, Tail } from './run-log.ts'
import type { Store } from './store.ts'

const BEAT_MS = 500
const BEATS_PER_SAVE = 6
/** A longer gap between beats means that the machine slept, which is no time worked. */
const LONGEST_BEAT_SECONDS = 10

interface Deadline {
  isPast(seconds: number): boolean
  controller: AbortController
}

/** Runs one run's children, one at a time, and holds them to its time and token budgets. */
export class Supervisor {
  readonly log: RunLog
  private readonly store: Store
  private readonly run: Run
  private readonly settings: DispatchSettings
  private readonly surroundings: Pick<ChildOptions, 'env' | 'trail'>
  private readonly timer = setInterval(() => this.beat(), BEAT_MS)
  private readonly saved = { seconds: 0, tokens: 0 }
  private ending: Ending | undefined
  private deadline: Deadline | undefined
  private attempt: Attempt | undefined
  private earlierTokens = 0
  private isDaySpent = false
  private beats = 0
  private lastBeat = performance.now()
  private saving: Promise<unknown> = Promise.resolve()

  constructor(store: Store, run: Run, settings: DispatchSettings, env: NodeJS.ProcessEnv, trail: Trail) {
    this.store = store
    this.run = run
    this.settings = settings
    this.surroundings = { env, trail }
    this.log = new RunLog(store.runFile(run.id, 'log'))
  }

  /** Why the run must end now, if it must. */
  get interruption(): Ending | undefined {
    return this.ending
  }

  interrupt(ending: Ending): void {
    this.ending ??= ending
    this.deadline?.controller.abort()
  }

  /** A budget that forbids further work by an agent. Checks cost no tokens, so they still run. */
  spentBudget(): Ending | undefined {
    const { runTokens } = this.settings
    if (this.run.tokens >= (runTokens ?? Infinity)) {
      return { reason: 'token-budget', text: `The run used ${this.run.tokens} tokens, and its budget is ${runTokens}.` }
    }
    return this.isDaySpent ? { reason: 'day-budget', text: "Today's budget is used up." } : undefined
  }

  /** Runs a set-up command or a check. */
  async shell(command: string, cwd: string): Promise<{ exitCode: number | null; seconds: number; output: string }> {
    this.log.step(`$ ${command}`)
    const [tail, start] = [new Tail(), performance.now()]
    const onLine = (line: string): void => {
      tail.add(line)
      this.log.output(line)
    }
    const { checkMinutes } = this.settings
    let taken = 0
    const { status, isLate } = await this.child({ command, cwd, onLine }, (seconds) => {
      taken += seconds
      return taken > checkMinutes * 60
    })
    if (isLate) onLine(`It was ended after ${checkMinutes} minutes.`)
    return { exitCode: status, seconds: Math.round(performance.now() - start) / 1000, output: tail.text }
  }

  /** Runs the agent. Undefined if it claims to have finished. */
  async agent(
    attempt: Attempt,
    start: Pick<ChildOptions, 'command' | 'cwd' | 'inputFile'>,
  ): Promise<Ending | undefined> {
    const { silenceMinutes } = this.settings
    this.attempt = attempt
    const { status, isLate } = await this.child({ ...start, onLine: (...line) => attempt.hear(...line) }, (seconds) => {
      attempt.silence += seconds
      // Nothing says that the user's own command prints as it works.
      return this.run.client !== 'command' && attempt.silence > silenceMinutes * 60
    })
    const failure = attempt.conclude(status)
    await this.save()
    this.attempt = undefined
    this.earlierTokens = this.run.tokens
    return isLate ? { reason: 'hung', text: `The agent printed nothing for ${silenceMinutes} minutes.` } : failure
  }

  /** Stores the run's progress, and adds it to the day's. */
  save(): Promise<unknown> {
    this.saving = this.saving.catch(() => {}).then(() => this.saveNow())
    return this.saving
  }

  async close(): Promise<void> {
    clearInterval(this.timer)
    this.countTime()
    await this.log.close()
    await this.save()
  }

  private async saveNow(): Promise<void> {
    const { run, saved, store } = this
    if (this.attempt) run.tokens = this.earlierTokens + this.attempt.tokens()
    const news = this.attempt?.quotaNews()
    if (news) await store.reportQuota(news)
    await store.change((state) => {
      const { phase, attempt, seconds, tokens } = run
      const stored = state.runs.find(({ id }) => id === run.id)
      Object.assign(stored ?? {}, {
        phase,
        attempt,
        seconds: Math.round(seconds),
        tokens,
        trail: this.surroundings.trail,
      })
      state.spent = spentToday(state.spent, new Date().toISOString())
      state.spent.seconds += seconds - saved.seconds
      state.spent.tokens += tokens - saved.tokens
      Object.assign(saved, { seconds, tokens })
      this.isDaySpent = isDaySpent(store.settings(), state.spent)
    })
  }

  private async child(
    options: Pick<ChildOptions, 'command' | 'cwd' | 'inputFile' | 'onLine'>,
    isPast: Deadline['isPast'],
  ): Promise<{ status: number | null; isLate: boolean }> {
    if (this.ending) return { status: null, isLate: false }
    const controller = new AbortController()
    this.deadline = { isPast, controller }
    try {
      const status = await runChild({ ...options, ...this.surroundings, signal: controller.signal })
      return { status, isLate: status === null && controller.signal.aborted && !this.ending }
    } finally {
      this.deadline = undefined
    }
  }

  private countTime(): number {
    const now = performance.now()
    const seconds = Math.min((now - this.lastBeat) / 1000, LONGEST_BEAT_SECONDS)
    this.lastBeat = now
    this.run.seconds += seconds
    return seconds
  }

  private beat(): void {
    const { runMinutes } = this.settings
    const seconds = this.countTime()
    if (this.run.seconds > runMinutes * 60) {
      this.interrupt({ reason: 'time-budget', text: `The run was ended after its budget of ${runMinutes} minutes.` })
    }
    if (this.deadline?.isPast(seconds)) this.deadline.controller.abort()
    if (++this.beats % BEATS_PER_SAVE !== 0) return
    this.save().then(
      () => {
        const spent = this.attempt && this.deadline && this.spentBudget()
        if (spent) this.interrupt(spent)
      },
      // Work that cannot be accounted for must not go on.
      (error: unknown) => this.interrupt({ reason: 'interrupted', text: describeProblem(error).message }),
    )
  }
}
