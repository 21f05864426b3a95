import { execFile } from 'node:child_process'
import type { Commit } from '../../core/board/model.ts'
import { Problem } from '../../core/problem.ts'

const TIMEOUT_MS = 60_000
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024

/** Runs git without a shell and returns its output. */
export function git(cwd: string, args: string[]): Promise<string> {
  const options = { cwd, timeout: TIMEOUT_MS, maxBuffer: MAX_OUTPUT_BYTES, windowsHide: true }
  return new Promise((resolve, reject) => {
    execFile('git', args, options, (error, stdout, stderr) => {
      if (error) reject(new Problem('failed', `git ${args[0]} failed: ${stderr.trim() || error.message}`))
      else resolve(stdout)
    })
  })
}

/** Commits in a revision range, oldest first. `options` are further options of `git log`. */
export async function commitsIn(cwd: string, range: string, options: string[] = []): Promise<Commit[]> {
  const format = '--format=%H%x1f%ct%x1f%s'
  const log = await git(cwd, [
    'log',
    '--reverse',
    '--no-show-signature',
    format,
    ...options,
    '--end-of-options',
    range,
    '--',
  ])
  return log
    .split('\n')
    .filter(Boolean)
    .map((line) => {
      const [sha = '', seconds, subject = ''] = line.split('\x1f')
      return { sha, subject, at: new Date(Number(seconds) * 1000).toISOString() }
    })
}
