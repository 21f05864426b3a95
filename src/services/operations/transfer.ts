import type { Handlers } from './context.ts'

export { transferOperations as operations } from '../../api/operations/transfer.ts'

export const handlers: Handlers<'transfer'> = {}
