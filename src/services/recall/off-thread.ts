import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import { resultIn } from '../../api/reply.ts'
import type { RecallAnswer } from '../../core/recall/answer.ts'
import { cliFile } from '../installation.ts'
import type { RecallRequest } from './recall.ts'

/** The worker stays for the next keystroke's search, and then gives its memory back. */
const KEPT_MS = 30_000

let worker: Worker | undefined
let idleTimer: NodeJS.Timeout | undefined
let queue: Promise<unknown> = Promise.resolve()

function dismiss(): void {
  void worker?.terminate()
  worker = undefined
}

async function ask(request: RecallRequest): Promise<RecallAnswer> {
  clearTimeout(idleTimer)
  worker ??= new Worker(cliFile('recall.worker.cjs'))
  worker.postMessage(request)
  const [reply] = await once(worker, 'message').catch((error) => {
    dismiss()
    throw error
  })
  worker.unref()
  idleTimer = setTimeout(dismiss, KEPT_MS).unref()
  return resultIn(reply) as RecallAnswer
}

/** Searches in a worker, one question at a time. */
export function recallOffThread(request: RecallRequest): Promise<RecallAnswer> {
  const answer = queue.then(() => ask(request))
  queue = answer.catch(() => {})
  return answer
}
