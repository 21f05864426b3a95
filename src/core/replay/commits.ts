import { isSameCommit } from '../board/commands/reviews.ts'
import type { Commit } from '../board/model.ts'
import { compareText } from '../board/reader.ts'
import type { Edit, Turn } from './turns.ts'

export interface LoggedCommit extends Commit {
  body: string
  files: string[]
  isRoot: boolean
  /** By the person who uses this checkout. */
  isOwn: boolean
}

/** What git says of a project. All of it is empty outside a repository. */
export interface GitFacts {
  /** On any branch, oldest first. */
  commits: LoggedCommit[]
  /** Commits that sessions made and that were reset or rewritten since. */
  abandoned: string[]
  /** Files with changes that are not committed. */
  dirty: string[]
}

export interface PlacedCommit extends LoggedCommit {
  /** Git's times are whole seconds, so a session's own time for a commit is used where there is one. */
  moment: string
  madeIn: Turn | null
}

const secondOf = (time: string): string => `${time.slice(0, 19)}.000Z`

/** Works out which commit holds which edit. */
export class CommitFinder {
  readonly commits: PlacedCommit[]
  private readonly dirty: Set<string>
  private readonly byFile = new Map<string, PlacedCommit[]>()

  constructor(sessions: Turn[][], git: GitFacts) {
    this.dirty = new Set(git.dirty)
    const logged = git.commits.map((commit): PlacedCommit => ({ ...commit, moment: commit.at, madeIn: null }))
    const unlogged = sessions.flatMap((turns) => this.place(turns, logged, git.abandoned))
    for (const turn of sessions.flat()) this.placeQuiet(turn, logged)
    this.commits = [...logged.filter(({ isOwn, madeIn }) => isOwn || madeIn), ...unlogged].sort((a, b) =>
      compareText(a.moment, b.moment),
    )
    for (const commit of this.commits) {
      for (const file of commit.files) this.byFile.get(file)?.push(commit) ?? this.byFile.set(file, [commit])
    }
  }

  isDirty(file: string): boolean {
    return this.dirty.has(file)
  }

  /** The first commit of the file after the edit. Within the same second, only a clean file shows which came first. */
  holderOf({ file, at }: Edit): PlacedCommit | undefined {
    const roughly = this.isDirty(file) ? at : secondOf(at)
    return this.byFile.get(file)?.find(({ moment, madeIn }) => moment >= (madeIn ? at : roughly))
  }

  /** Finds a session's commits in git's log, and returns those that git has never heard of, as after a fresh clone. */
  private place(turns: Turn[], logged: PlacedCommit[], abandoned: string[]): PlacedCommit[] {
    const unlogged: PlacedCommit[] = []
    let waiting: Edit[] = []
    for (const turn of turns) {
      waiting.push(...turn.edits)
      for (const made of turn.commits) {
        const placing = { moment: made.at, madeIn: turn }
        // A rebase gives a commit a new sha, but keeps its subject and the time when it was written.
        const found =
          logged.find(({ sha }) => isSameCommit(sha, made.sha)) ??
          logged.find(({ subject, at }) => subject === made.subject && secondOf(turn.start) <= at && at <= turn.end)
        if (found) Object.assign(found, placing)
        else if (!abandoned.some((sha) => isSameCommit(sha, made.sha))) {
          const files = waiting.filter(({ file, at }) => at <= made.at && !this.isDirty(file)).map(({ file }) => file)
          unlogged.push({ ...made, ...placing, body: '', files: [...new Set(files)], isRoot: false, isOwn: true })
        }
        waiting = waiting.filter(({ at }) => at > made.at)
      }
    }
    return unlogged
  }

  private placeQuiet(turn: Turn, logged: PlacedCommit[]): void {
    if (turn.committingAt === null || turn.commits.length > 0) return
    const from = secondOf(turn.start)
    const quiet = logged.findLast(({ madeIn, isOwn, at }) => !madeIn && isOwn && from <= at && at <= turn.end)
    if (quiet) Object.assign(quiet, { moment: turn.committingAt, madeIn: turn })
  }
}
