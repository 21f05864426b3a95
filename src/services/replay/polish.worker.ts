import { execFile } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { json } from 'node:stream/consumers'
import type { Card } from '../../core/board/model.ts'
import { describeProblem } from '../../core/problem.ts'
import {
  applyImprovements,
  improvementsIn,
  isPolishable,
  POLISH_INSTRUCTIONS,
  polishRequest,
} from '../../core/replay/polish.ts'
import { locationAt } from '../projects/location.ts'
import { readBoard, transact } from '../storage/transaction.ts'
import type { PolishJob } from './polish.ts'

// A process of its own, started by `startPolish`, which sends its job on standard input and keeps its output as a log.

const CARDS_PER_CALL = 10
const CALL_TIMEOUT_MS = 180_000

/** One answer and nothing else: no tools, servers, skills or hooks, and no transcript that a later replay would read. */
const ISOLATION = [
  ...['--print', '--model', 'haiku', '--tools', '', '--strict-mcp-config', '--disable-slash-commands'],
  ...['--no-session-persistence', '--settings', '{"disableAllHooks":true}', '--system-prompt', POLISH_INSTRUCTIONS],
]
const ISOLATING_ENVIRONMENT = {
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
  CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
  PULSEBOARD_NO_HOOKS: '1',
  MAX_THINKING_TOKENS: '0',
}

function askClaude(claude: string, cwd: string, cards: Card[]): Promise<string> {
  const env = { ...process.env, ...ISOLATING_ENVIRONMENT }
  return new Promise((resolve, reject) => {
    const options = { cwd, env, timeout: CALL_TIMEOUT_MS, windowsHide: true }
    const child = execFile(claude, ISOLATION, options, (error, stdout, stderr) => {
      if (error) reject(new Error(`claude failed: ${(stderr || stdout).trim() || error.signal || error.code}`))
      else resolve(stdout)
    })
    // If it exits without reading, its exit says why.
    child.stdin?.on('error', () => {}).end(polishRequest(cards))
  })
}

async function polish({ claude, projects }: PolishJob, cwd: string): Promise<void> {
  for (const { root, ids } of projects) {
    const location = locationAt(root)
    let improved = 0
    for (let start = 0; start < ids.length; start += CARDS_PER_CALL) {
      const reader = await readBoard(location)
      const cards = ids
        .slice(start, start + CARDS_PER_CALL)
        .flatMap((id) => reader.byId(id) ?? [])
        .filter(isPolishable)
      if (cards.length === 0) continue
      const improvements = improvementsIn(await askClaude(claude, cwd, cards))
      const written = await transact(location, { by: 'replay' }, (draft) =>
        applyImprovements(draft, cards, improvements),
      )
      improved += written.result
    }
    console.log(`${root}: polished ${improved} of ${ids.length}.`)
  }
}

const emptyFolder = fs.mkdtempSync(path.join(os.tmpdir(), 'pulseboard-polish-'))
void json(process.stdin)
  .then((job) => polish(job as PolishJob, emptyFolder))
  .catch((error: unknown) => `Stopped. ${describeProblem(error).message}`)
  .then((failure) => {
    fs.rmSync(emptyFolder, { recursive: true, force: true })
    console.log(failure ?? 'Finished.')
  })
