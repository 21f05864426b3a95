import { PERSON } from '../agents/caller.ts'
import { answerRequests } from '../kept-worker.ts'
import { perform } from '../operations/index.ts'
import type { SyncJob } from './background-sync.ts'

answerRequests<SyncJob>(({ root, input }) => perform('sync.run', input, { ...PERSON, cwd: root, board: root }))
