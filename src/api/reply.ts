import { Problem } from '../core/problem.ts'
import type { OperationReply } from './client.ts'

/** The result of a reply from another thread or process. Its problem is thrown. */
export function resultIn(reply: OperationReply): unknown {
  if (reply.ok) return reply.result
  const { code, message, ...details } = reply.problem
  throw new Problem(code, message, details)
}
