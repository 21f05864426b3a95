import { defineMessages } from '../../../core/messages/catalogue.ts'

export const messages = defineMessages(
  {
    offline: 'The connection to Pulseboard is lost, so this board may be out of date. Run pb open to start it again.',
    disconnected: 'Disconnected',
    following: (client: string, session: string) => `Following ${client} ${session}`,
    waiting: (session: string) => `Session ${session} is not running. Its card will show here when it is.`,
    noCard: 'No card in progress',
    openCard: 'Open card',
  },
  {
    offline: '与 Pulseboard 的连接已断开，看板内容可能不是最新的。运行 pb open 可重新启动。',
    disconnected: '连接已断开',
    following: (client, session) => `正在跟随 ${client} ${session}`,
    waiting: (session) => `会话 ${session} 未在运行。它运行后，其卡片会显示在这里。`,
    noCard: '没有进行中的卡片',
    openCard: '打开卡片',
  },
)
