import type { Handlers } from './context.ts'

export { memoryOperations as operations } from '../../api/operations/memory.ts'

export const handlers: Handlers<'memory'> = {}
