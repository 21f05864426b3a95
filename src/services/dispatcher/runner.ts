import { argumentsFor } from '../../core/dispatch/clients/index.ts'
import type { CheckResult, DispatchSettings, Ending, Job, Run, Workspace } from '../../core/dispatch/model.ts'
import { checksFor, promptFor } from '../../core/dispatch/prompt.ts'
import { quoted, unchanged, verdictOn } from '../../core/dispatch/verdict.ts'
import { describeProblem } from '../../core/problem.ts'
import { Attempt } from './attempt.ts'
import { baseFor, fileList } from './base.ts'
import type { Repository } from './repository.ts'
import type { Store } from './store.ts'
import type { Supervisor } from './supervisor.ts'
import { Worktree } from './worktree.ts'

export interface Assignment {
  store: Store
  repository: Repository
  settings: DispatchSettings
  supervisor: Supervisor
  run: Run
  job: Job
  workspace: Workspace
  /** The client's executable. */
  program: string
}

const firstLine = (text: string): string => text.split('\n', 1)[0] ?? ''

/** Takes one card from a fresh base through attempts and checks to an ending. Each step is stored before the next. */
export class Runner {
  private readonly task: Assignment
  private readonly worktree: Worktree

  constructor(task: Assignment) {
    this.task = task
    this.worktree = new Worktree(task.repository, task.workspace)
  }

  async work(): Promise<Ending> {
    const { supervisor } = this.task
    const ending = await this.prepare()
      .then((obstacle) => obstacle ?? this.attempts())
      .catch((error: unknown): Ending => ({ reason: 'error', text: describeProblem(error).message }))
    const final = ending.reason === 'passed' ? ending : (supervisor.interruption ?? ending)
    supervisor.log.step(final.reason === 'passed' ? 'Passed.' : firstLine(final.text))
    return final
  }

  private saveJob(change: Partial<Job> = {}): Promise<unknown> {
    const { store, job, workspace } = this.task
    Object.assign(job, change)
    return store.changeJob(job.cardId, { ...change, workspace })
  }

  private async enter(phase: Run['phase']): Promise<void> {
    Object.assign(this.task.run, { phase, attempt: this.task.job.failures + 1 })
    await this.task.supervisor.save()
  }

  private commit(): Promise<string> {
    const { num, brief } = this.task.job
    return this.worktree.commit(`${brief.title} (#${num})`)
  }

  private async prepare(): Promise<Ending | undefined> {
    const { store, repository, job, workspace, supervisor } = this.task
    const obstacle = await store.withRepository(async () => {
      const start = await baseFor(store, repository, job, workspace.target)
      if ('reason' in start) return start
      const isNew = !(await repository.tip(workspace.branch))
      if (isNew) Object.assign(workspace, start)
      if (!this.worktree.exists()) workspace.prepared = null
      await this.saveJob()
      if (workspace.prepared) await this.commit()
      else await this.worktree.create()
      if (!isNew && !job.finished) await this.catchUpWith(start)
      return undefined
    })
    if (obstacle) return obstacle
    supervisor.log.step(`On the branch ${workspace.branch}, in ${workspace.folder}`)
    return workspace.prepared ? undefined : this.setUp()
  }

  /** Merges what has been added to the base since an earlier run. Conflicts are left marked, for the agent. */
  private async catchUpWith(start: Pick<Workspace, 'base' | 'builtOn'>): Promise<void> {
    const { repository, workspace } = this.task
    const head = await this.worktree.head()
    if (await repository.holds(head, start.base)) return
    let next = start.base
    if (!(await repository.holds(start.base, head))) {
      const { tree, conflicts } = await repository.combine(head, start.base)
      next = await repository.commit(tree, [head, start.base], `Catch up with ${workspace.target}`)
      workspace.conflicts = [...new Set([...this.worktree.unresolved(), ...conflicts])]
      await this.saveJob()
    }
    await this.worktree.resetTo(next)
    Object.assign(workspace, start)
    await this.saveJob()
  }

  private async setUp(): Promise<Ending | undefined> {
    const { settings, supervisor, workspace, job, repository } = this.task
    const prepared: NonNullable<Workspace['prepared']> = { commit: workspace.base, files: [] }
    if (settings.setup) {
      const before = await this.worktree.head()
      const { exitCode, output } = await supervisor.shell(settings.setup, this.worktree.cwd)
      if (exitCode !== 0) return { reason: 'setup-failed', text: `The set-up command failed.${quoted(output)}` }
      prepared.files = await this.worktree.untracked()
      const after = await this.worktree.commit(`Set up for #${job.num}`, { trackedOnly: true })
      if (await repository.holds(workspace.base, before)) prepared.commit = after
    }
    workspace.prepared = prepared
    await this.saveJob()
    return undefined
  }

  private async attempts(): Promise<Ending> {
    const { job, settings, supervisor } = this.task
    for (;;) {
      const obstacle = supervisor.interruption ?? (job.finished ? undefined : await this.obstacleToAgent())
      if (obstacle) return obstacle
      const result = (job.finished ? undefined : await this.letAgentWork()) ?? (await this.judge())
      if (supervisor.interruption) return supervisor.interruption
      if (result.reason === 'limit' && !settings.resumeAfterLimit) return { ...result, reason: 'limit-no-resume' }
      if (result.reason === 'passed' || result.reason === 'limit') return result
      if (job.failures >= settings.retries) return result
      supervisor.log.step(firstLine(result.text))
      await this.saveJob({ failures: job.failures + 1, feedback: result.text, finished: null })
    }
  }

  private async obstacleToAgent(): Promise<Ending | undefined> {
    const { run, supervisor } = this.task
    const planted = run.client === 'command' ? [] : await this.worktree.foreignClientSettings()
    if (planted.length === 0) return supervisor.spentBudget()
    const text = `The branch changes ${fileList(planted)}, which would give the next agent hooks or permissions that you have not seen.`
    return { reason: 'client-settings', text: `${text} Merge that change, or take it off the branch.` }
  }

  private async letAgentWork(): Promise<Ending | undefined> {
    const { run, job, settings, supervisor, store, program } = this.task
    const { client } = run
    await this.enter('working')
    supervisor.log.step(`Attempt ${run.attempt} of ${settings.retries + 1}, with ${client}`)
    const setback = { feedback: job.feedback, conflicts: this.worktree.unresolved() }
    const attempt = new Attempt(client, supervisor.log)
    const failure = await supervisor.agent(attempt, {
      command:
        client === 'command'
          ? settings.command
          : [program, ...argumentsFor(client, job.brief, settings, store.location.folder)],
      cwd: this.worktree.cwd,
      inputFile: store.savePrompt(run.id, promptFor(job.num, job.brief, settings, setback)),
    })
    await this.commit()
    if (!failure) await this.saveJob({ finished: { message: attempt.turn.message, denied: attempt.turn.denied } })
    return failure
  }

  private async judge(): Promise<Ending> {
    const { job, workspace, repository } = this.task
    const account = job.finished ?? { message: '', denied: [] }
    const head = await this.worktree.head()
    const earlier = [workspace.base, workspace.prepared?.commit, job.rejected].flatMap((commit) => commit ?? [])
    const [tree = '', ...without] = await repository.treesOf(head, ...earlier)
    if (without.includes(tree)) return unchanged(account)
    const marked = this.worktree.unresolved()
    if (marked.length > 0) return { reason: 'conflict', text: `Conflict markers are left in ${fileList(marked)}.` }
    return verdictOn(account, await this.check(head), workspace.branch)
  }

  private async check(head: string): Promise<CheckResult[]> {
    const { job, settings, supervisor, store, run } = this.task
    const results: CheckResult[] = []
    await this.enter('checking')
    for (const command of checksFor(job.brief, settings)) {
      if (supervisor.interruption) break
      const outcome = await supervisor.shell(command, this.worktree.cwd)
      results.push({ command, passed: outcome.exitCode === 0, ...outcome })
      store.saveChecks(run.id, results)
    }
    // What the checks wrote is no part of the work, and would keep the worktree from ever being removed.
    if (results.length > 0) await this.worktree.resetTo(head)
    return results
  }
}
