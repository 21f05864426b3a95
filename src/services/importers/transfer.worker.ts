import { answerRequests } from '../kept-worker.ts'
import { type Job, runJob } from './jobs.ts'

answerRequests<Job>(runJob)
