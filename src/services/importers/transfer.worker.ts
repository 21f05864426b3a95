import { parentPort, workerData } from 'node:worker_threads'
import type { OperationReply } from '../../api/client.ts'
import { describeProblem } from '../../core/problem.ts'
import { type Job, runJob } from './jobs.ts'

const reply = (message: OperationReply): void => parentPort?.postMessage(message)

void runJob(workerData as Job).then(
  (result) => reply({ ok: true, result }),
  (error: unknown) => reply({ ok: false, problem: describeProblem(error) }),
)
