import type { Handlers } from './context.ts'

export { insightOperations as operations } from '../../api/operations/insight.ts'

export const handlers: Handlers<'insight'> = {}
