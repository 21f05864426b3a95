import { answerRequests } from '../kept-worker.ts'
import { recall } from './recall.ts'

answerRequests(recall)
