import { parentPort } from 'node:worker_threads'
import type { OperationReply } from '../../api/client.ts'
import { describeProblem } from '../../core/problem.ts'
import { type RecallRequest, recall } from './recall.ts'

parentPort?.on('message', async (request: RecallRequest) => {
  const reply: OperationReply = await recall(request).then(
    (result) => ({ ok: true, result }),
    (error) => ({ ok: false, problem: describeProblem(error) }),
  )
  parentPort?.postMessage(reply)
})
