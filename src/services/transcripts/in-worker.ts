import { Worker } from 'node:worker_threads'
import { resultIn } from '../../api/reply.ts'
import type { ProblemData } from '../../core/problem.ts'
import { cliFile } from '../installation.ts'
import type { JobInput, JobName, JobResult } from './jobs.ts'
import type { ScanProgress } from './refresh.ts'

export type WorkerMessage = { done: number; total: number } | { result: unknown } | { problem: ProblemData }

interface Supervision {
  progress?: ScanProgress
  signal?: AbortSignal
}

/** Runs a job on a thread of its own, which ends with it and so holds no memory between jobs. Undefined if aborted. */
export function inWorker<Name extends JobName>(
  job: Name,
  input: JobInput<Name>,
  { progress, signal }: Supervision = {},
): Promise<JobResult<Name> | undefined> {
  if (signal?.aborted) return Promise.resolve(undefined)
  const worker = new Worker(cliFile('transcripts.worker.cjs'), {
    workerData: { job, input },
    // Nearly all that a scan allocates dies at once, so a larger nursery would only take memory.
    resourceLimits: { maxYoungGenerationSizeMb: 12 },
  })
  signal?.addEventListener('abort', () => void worker.terminate())
  return new Promise((resolve, reject) => {
    worker.on('error', reject)
    worker.on('exit', () => (signal?.aborted ? resolve(undefined) : reject(new Error('The log reader ended early.'))))
    worker.on('message', (message: WorkerMessage) => {
      if ('result' in message) resolve(message.result as JobResult<Name>)
      else if ('done' in message) progress?.(message.done, message.total)
      else resolve(Promise.resolve({ ok: false as const, ...message }).then(resultIn) as Promise<never>)
    })
  })
}
