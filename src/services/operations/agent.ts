import type { Handlers } from './context.ts'

export { agentOperations as operations } from '../../api/operations/agent.ts'

export const handlers: Handlers<'agent'> = {}
