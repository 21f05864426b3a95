import type { Handlers } from './context.ts'

export { dispatchOperations as operations } from '../../api/operations/dispatch.ts'

export const handlers: Partial<Handlers<'dispatch'>> = {}
