import type { Handlers } from './context.ts'

export { recallOperations as operations } from '../../api/operations/recall.ts'

export const handlers: Handlers<'recall'> = {}
