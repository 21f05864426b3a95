import type { Handlers } from './context.ts'

export { replayOperations as operations } from '../../api/operations/replay.ts'

export const handlers: Handlers<'replay'> = {}
