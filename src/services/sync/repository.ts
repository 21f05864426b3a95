import { createHash } from 'node:crypto'
import fs from 'node:fs'
import { hostname } from 'node:os'
import path from 'node:path'
import { Problem } from '../../core/problem.ts'
import { git, gitBytes } from '../git/git.ts'
import { SYNC_BRANCH } from '../projects/location.ts'

// Only objects and refs are written. The working tree, the index and HEAD are never touched.

const OUR_REFS = 'refs/pulseboard'
const FETCHED_BRANCH = `${OUR_REFS}/fetched/board`
const FETCHED_LEASES = `${OUR_REFS}/fetched/leases/`
const NETWORK_TIMEOUT_MS = 45_000

export interface Remote {
  name: string
  /** Where a push goes. */
  url: string
}

export interface Fetched {
  tip: string | null
  /** The message of each copy's lease commit. */
  leases: { copyId: string; commit: string; message: string }[]
}

export interface BranchEntry {
  file: string
  blob: string
}

/** Addresses as they may be shown or stored. */
export const withoutPassword = (text: string): string => text.replace(/\/\/[^/@\s]+@/g, '//')

export class SyncRepository {
  private readonly root: string
  private readonly gitFolder: string
  private readonly hash: string
  private readonly mayPrompt: boolean

  private constructor(root: string, gitFolder: string, hash: string, mayPrompt: boolean) {
    this.root = root
    this.gitFolder = gitFolder
    this.hash = hash
    this.mayPrompt = mayPrompt
  }

  static async open(root: string, mayPrompt = false): Promise<SyncRepository> {
    const facts = await git(root, ['rev-parse', '--git-common-dir', '--show-object-format', '--show-prefix']).catch(
      () => '',
    )
    const [gitFolder, hash = 'sha1', prefix] = facts.split('\n')
    if (gitFolder && !prefix) return new SyncRepository(root, path.resolve(root, gitFolder), hash, mayPrompt)
    throw new Problem('refused', `${root} is not the top of a git repository, and sync keeps the board in one.`, {
      reason: 'no-repository',
      fix: 'git init',
    })
  }

  async remotes(): Promise<Remote[]> {
    const listing = await git(this.root, ['remote', '-v'])
    return [...listing.matchAll(/^(\S+)\t(.+) \(push\)/gm)].map(([, name = '', url = '']) => ({ name, url }))
  }

  async remoteNamed(name: string): Promise<Remote> {
    const remote = (await this.remotes()).find((candidate) => candidate.name === name)
    if (remote) return remote
    throw new Problem('not-found', `This repository has no remote "${name}".`, {
      reason: 'unknown-remote',
      fix: 'git remote -v',
    })
  }

  /** A git that was killed leaves these behind. The caller holds the sync lock, so none is in use. */
  clearStaleLocks(): void {
    const refs = path.join(this.gitFolder, OUR_REFS)
    const ours = fs.existsSync(refs) ? fs.readdirSync(refs, { recursive: true, encoding: 'utf8' }) : []
    const locks = ours.filter((name) => name.endsWith('.lock')).map((name) => path.join(refs, name))
    for (const lock of [...locks, path.join(this.gitFolder, 'refs', 'heads', `${SYNC_BRANCH}.lock`)])
      fs.rmSync(lock, { force: true })
  }

  private overNetwork(remote: Remote, args: string[]): Promise<string> {
    const timeoutMs = this.mayPrompt ? 10 * NETWORK_TIMEOUT_MS : NETWORK_TIMEOUT_MS
    return git(this.root, args, { timeoutMs, mayPrompt: this.mayPrompt }).catch((error: Error) => {
      const isRace =
        args[0] === 'push' &&
        /\[rejected\]|cannot lock ref|failed to (?:update|lock)|incorrect old value/.test(error.message)
      const cause = withoutPassword(error.message).replace(/\s*\n\s*/g, ' ')
      throw new Problem('failed', `Could not ${args[0] === 'push' ? 'push to' : 'reach'} ${remote.name}: ${cause}`, {
        reason: isRace ? 'push-race' : 'remote-failed',
        params: { remote: remote.name },
        fix: 'Your changes are kept, and go out with the next pb sync',
      })
    })
  }

  async fetch(remote: Remote): Promise<Fetched> {
    // Patterns, because a plain name that the remote lacks would be an error.
    const refspecs = [`+refs/heads/${SYNC_BRANCH}*:${FETCHED_BRANCH}*`, `+${OUR_REFS}/leases/*:${FETCHED_LEASES}*`]
    const quietly = [
      '--quiet',
      '--no-tags',
      '--no-write-fetch-head',
      '--no-recurse-submodules',
      '--no-auto-gc',
      '--refmap=',
    ]
    await this.overNetwork(remote, ['fetch', ...quietly, '--prune', '--', remote.name, ...refspecs])
    const listing = await git(this.root, [
      'for-each-ref',
      '--format=%(refname) %(objectname) %(subject)',
      `${OUR_REFS}/fetched`,
    ])
    const refs = [...listing.matchAll(/^(\S+) (\S+) (.*)$/gm)].map(([, ref = '', commit = '', message = '']) => ({
      ref,
      commit,
      message,
    }))
    return {
      tip: refs.find(({ ref }) => ref === FETCHED_BRANCH)?.commit ?? null,
      leases: refs.flatMap(({ ref, ...lease }) =>
        ref.startsWith(FETCHED_LEASES) ? { copyId: path.posix.basename(ref), ...lease } : [],
      ),
    }
  }

  /** Never forced, so it is a compare-and-swap: false when somebody else pushed first. */
  async pushBranch(remote: Remote, commit: string): Promise<boolean> {
    try {
      await this.push(remote, `${commit}:refs/heads/${SYNC_BRANCH}`)
      return true
    } catch (error) {
      if (error instanceof Problem && error.details.reason === 'push-race') return false
      throw error
    }
  }

  /** One parentless commit that replaces the last, so that renewals leave no history. */
  async pushLease(remote: Remote, copyId: string, message: string | null): Promise<void> {
    const commit = message === null ? '' : await this.commit(null, message, new Map())
    await this.push(remote, `+${commit}:${OUR_REFS}/leases/${copyId}`)
  }

  /** The project's pre-push hook is about its code, and often runs its whole test suite. */
  private push(remote: Remote, refspec: string): Promise<string> {
    const plainly = ['--quiet', '--no-verify', '--no-follow-tags', '--recurse-submodules=no']
    return this.overNetwork(remote, ['push', ...plainly, '--', remote.name, refspec])
  }

  async localTip(): Promise<string | null> {
    return (
      (await git(this.root, ['for-each-ref', '--format=%(objectname)', `refs/heads/${SYNC_BRANCH}`])).trim() || null
    )
  }

  /** Git refuses while the branch is checked out somewhere, which is as it should be. */
  async moveLocalBranch(commit: string, name = SYNC_BRANCH): Promise<void> {
    await git(this.root, ['branch', '--force', '--no-track', name, commit])
  }

  isAncestor(older: string, newer: string): Promise<boolean> {
    return git(this.root, ['merge-base', '--is-ancestor', older, newer]).then(
      () => true,
      () => false,
    )
  }

  /** With `folders`, only what is under them. */
  async entries(commit: string, folders: string[] = []): Promise<BranchEntry[]> {
    const listing = await git(this.root, ['ls-tree', '-r', '-z', commit, '--', ...folders])
    return [...listing.matchAll(/\d+ blob (\w+)\t([^\0]+)/g)].map(([, blob = '', file = '']) => ({ file, blob }))
  }

  /** Undefined when a file was removed or `from` is unknown: then the history was rewritten. */
  async entriesChanged(from: string, to: string): Promise<BranchEntry[] | undefined> {
    const listing = await git(this.root, ['diff-tree', '-r', '-z', '--no-renames', from, to]).catch(() => undefined)
    const changes = [...(listing ?? '').matchAll(/(\w+) ([A-Z])\0([^\0]+)/g)]
    if (listing === undefined || changes.some(([, , status]) => status === 'D')) return undefined
    return changes.map(([, blob = '', , file = '']) => ({ file, blob }))
  }

  /** Each entry's text by its file name. One larger than `limit` bytes is left out. */
  async texts(entries: BranchEntry[], limit: number): Promise<Map<string, string>> {
    const texts = new Map<string, string>()
    if (entries.length === 0) return texts
    const output = await gitBytes(this.root, ['cat-file', '--batch', '--buffer'], {
      input: entries.map(({ blob }) => `${blob}\n`).join(''),
    })
    let position = 0
    for (const { file } of entries) {
      const start = output.indexOf('\n', position) + 1
      const size = Number(output.toString('latin1', position, start).split(' ')[2] ?? -1)
      if (size >= 0 && size <= limit) texts.set(file, output.toString('utf8', start, start + size))
      position = start + size + 1
    }
    return texts
  }

  blobOf(text: string): string {
    return createHash(this.hash)
      .update(`blob ${Buffer.byteLength(text)}\0`)
      .update(text)
      .digest('hex')
  }

  /** Writes only the files given and the trees above them. */
  async commit(parent: string | null, message: string, files: Map<string, string>): Promise<string> {
    const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`
    const stream = [
      `commit ${OUR_REFS}/outgoing\nmark :1\n`,
      `committer Pulseboard on ${hostname()} <pulseboard@localhost> ${Math.floor(Date.now() / 1000)} +0000\n`,
      data(message),
      parent ? `from ${parent}\n` : '',
      ...[...files].map(([file, text]) => `M 100644 inline ${file}\n${data(text)}`),
      '\nget-mark :1\ndone\n',
    ]
    return (await git(this.root, ['fast-import', '--quiet', '--force', '--done'], { input: stream.join('') })).trim()
  }
}
