import type { Handlers } from './context.ts'

export { memoryOperations as operations } from '../../api/operations/memory.ts'

export const handlers: Partial<Handlers<'memory'>> = {}
