import { setTimeout as sleep } from 'node:timers/promises'
import { bootId, listProcesses, startTimeFloor } from './process-table.ts'

/** Every process of a run inherits this variable, by which it is found after leaving its group and its parent. */
export const RUN_VARIABLE = 'PULSEBOARD_RUN'

const GRACE_MS = 2_000
const GIVE_UP_MS = 15_000
const PAUSE_MS = 40

/** How to find a run's processes, also from a later dispatcher. An id alone is never enough, since ids are reused. */
export interface Trail {
  runId: string
  boot: string
  notBefore: number
  /** Those that have been seen, for the sake of any that drop their environment. */
  known: { pid: number; started: number }[]
}

export const newTrail = (runId: string): Trail => ({ runId, boot: bootId(), notBefore: startTimeFloor(), known: [] })

/** The run's living processes, which the trail then remembers. `leader` is a child of this very process. */
export async function follow(trail: Trail, leader?: number): Promise<number[]> {
  if (trail.boot !== bootId()) return []
  const candidates = (await listProcesses()).filter(
    ({ pid, started }) => started >= trail.notBefore && pid !== process.pid,
  )
  const members = new Set(
    candidates.filter(
      (own) =>
        own.pid === leader ||
        own.group === leader ||
        trail.known.some(({ pid, started }) => pid === own.pid && started === own.started) ||
        own.hasVariable(`${RUN_VARIABLE}=${trail.runId}`),
    ),
  )
  for (const member of members) {
    for (const own of candidates) if (own.parent === member.pid && own.started >= member.started) members.add(own)
  }
  trail.known = [...members].map(({ pid, started }) => ({ pid, started }))
  return trail.known.map(({ pid }) => pid)
}

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name)
  } catch {
    // It has ended by itself, or belongs to another user.
  }
}

/** Asks each process once to end, and kills what is left after a moment, including what was forked meanwhile. */
export async function endTree(trail: Trail, leader?: number): Promise<void> {
  const start = performance.now()
  const asked = new Set<number>()
  for (let waited = 0; waited < GIVE_UP_MS; waited = performance.now() - start) {
    const living = await follow(trail, leader)
    if (living.length === 0) return
    for (const pid of living) {
      if (waited >= GRACE_MS) signal(pid, 'SIGKILL')
      else if (!asked.has(pid)) signal(pid, 'SIGTERM')
      asked.add(pid)
    }
    await sleep(PAUSE_MS)
  }
}
