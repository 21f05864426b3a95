import { parentPort, workerData } from 'node:worker_threads'
import { describeProblem } from '../../core/problem.ts'
import type { WorkerMessage } from './in-worker.ts'
import { JOBS, type JobName } from './jobs.ts'
import { refreshIndex } from './refresh.ts'

const PROGRESS_EVERY_MS = 80

const post = (message: WorkerMessage): void => parentPort?.postMessage(message)

let reportedAt = 0
function progress(done: number, total: number): void {
  if (Date.now() - reportedAt < PROGRESS_EVERY_MS) return
  reportedAt = Date.now()
  post({ done, total })
}

const { job, input } = workerData as { job: JobName; input: never }
void refreshIndex(progress)
  .then((catalogue): unknown => JOBS[job](catalogue, input, progress))
  .then(
    (result) => post({ result }),
    (error: unknown) => post({ problem: describeProblem(error) }),
  )
