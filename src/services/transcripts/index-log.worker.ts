import { type MessagePort, workerData } from 'node:worker_threads'
import { type LogQueue, workThrough } from './index-log.ts'

const { queue, port } = workerData as { queue: LogQueue; port: MessagePort }
workThrough(queue, (indexed) => port.postMessage(indexed))
