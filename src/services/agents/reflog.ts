import fs from 'node:fs'
import path from 'node:path'
import { unlessMissing } from '../system.ts'

// Git notes each move of HEAD in a log of its own for every worktree. Its new lines show a commit however it was
// made, by a script or quietly, and reading them needs no git process.

export interface ReflogMark {
  file: string
  size: number
}

const NEW_COMMIT = /^[\da-f]+ ([\da-f]+) [^\t\n]*\t(?:commit(?: \(\w+\))?|cherry-pick|revert): /gm
const MOST_BYTES = 64 * 1024

function gitFolderOf(folder: string): string | undefined {
  const marker = path.join(folder, '.git')
  const entry = fs.statSync(marker, { throwIfNoEntry: false })
  if (entry?.isDirectory()) return marker
  if (entry) return path.resolve(folder, fs.readFileSync(marker, 'utf8').slice('gitdir:'.length).trim())
  return path.dirname(folder) === folder ? undefined : gitFolderOf(path.dirname(folder))
}

const sizeOf = (file: string): number => unlessMissing(() => fs.statSync(file).size) ?? 0

/** Where the log of this checkout ends now. Null outside a repository. */
export function markReflog(checkout: string): ReflogMark | null {
  const folder = gitFolderOf(checkout)
  const file = folder && path.join(folder, 'logs', 'HEAD')
  return file ? { file, size: sizeOf(file) } : null
}

/** The ids of the commits made since the mark, oldest first. */
export function commitsSince(mark: ReflogMark | null): string[] {
  const end = mark ? sizeOf(mark.file) : 0
  if (!mark || end <= mark.size) return []
  const bytes = Buffer.alloc(Math.min(end - mark.size, MOST_BYTES))
  const descriptor = fs.openSync(mark.file, 'r')
  try {
    fs.readSync(descriptor, bytes, 0, bytes.length, end - bytes.length)
  } finally {
    fs.closeSync(descriptor)
  }
  return Array.from(bytes.toString().matchAll(NEW_COMMIT), ([, sha = '']) => sha)
}
