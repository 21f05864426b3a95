import { defineMessages } from '../../../core/messages/catalogue.ts'

export const titles = defineMessages(
  { agents: 'Agents', recording: 'Recording', connect: 'Connect an agent' },
  { agents: '智能体', recording: '记录', connect: '连接智能体' },
)
