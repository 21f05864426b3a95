import { answerRequests } from '../kept-worker.ts'
import { runJob } from './jobs.ts'

answerRequests(runJob)
