import { defineMessages } from '../../../core/messages/catalogue.ts'

export const titles = defineMessages(
  {
    runs: 'Runs',
    dispatcher: 'Dispatcher',
    queue: 'Queue for an agent…',
    unqueue: 'Take off the queue',
    showRun: 'Show its run',
    queued: 'Queued',
    running: 'Running',
    review: 'Ready to merge',
    blocked: 'Run stopped short',
    lapsed: 'Approval lapsed',
  },
  {
    runs: '运行',
    dispatcher: '调度器',
    queue: '交给智能体…',
    unqueue: '移出队列',
    showRun: '查看运行',
    queued: '排队中',
    running: '运行中',
    review: '待合并',
    blocked: '运行未完成',
    lapsed: '批准已失效',
  },
)
