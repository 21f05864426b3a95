import { Worker } from 'node:worker_threads'
import type { OperationReply } from '../api/client.ts'
import { resultIn } from '../api/reply.ts'
import { Problem } from '../core/problem.ts'
import { cliFile } from './installation.ts'

/** Starts `NAME.worker.ts`, which uses `answerRequests`, for one job. The signal ends it early, and frees its locks. */
export async function askWorker(name: string, job: unknown, signal?: AbortSignal): Promise<unknown> {
  const worker = new Worker(cliFile(`${name}.worker.cjs`))
  signal?.addEventListener('abort', () => void worker.terminate())
  worker.postMessage(job)
  const reply = await new Promise<OperationReply>((resolve, reject) => {
    worker.once('message', resolve).once('error', reject)
    worker.once('exit', () => reject(new Problem('failed', `The ${name} was stopped before it had finished.`)))
  })
  void worker.terminate()
  return resultIn(reply)
}
