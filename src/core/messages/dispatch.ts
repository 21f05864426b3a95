import { defineMessages } from './catalogue.ts'

const PRODUCTS = { claude: 'Claude Code', codex: 'Codex', gemini: 'Gemini CLI' }

export const clientNames = defineMessages(
  { ...PRODUCTS, command: 'Your command' },
  { ...PRODUCTS, command: '自定义命令' },
)

function span(minutes: number): { amount: number; unit: 'day' | 'hour' | 'minute' } {
  if (minutes % (24 * 60) === 0) return { amount: minutes / (24 * 60), unit: 'day' }
  return minutes % 60 === 0 ? { amount: minutes / 60, unit: 'hour' } : { amount: minutes, unit: 'minute' }
}

/** For the Runs view and the tray. */
export const usageMessages = defineMessages(
  {
    usage: 'Usage',
    window: (minutes: number) => `${span(minutes).amount}-${span(minutes).unit} limit`,
    resets: (time: string) => `resets ${time}`,
    paused: (time: string) => `paused until ${time}`,
  },
  {
    usage: '用量',
    window: (minutes) =>
      `${span(minutes).amount} ${{ day: '天', hour: '小时', minute: '分钟' }[span(minutes).unit]}限额`,
    resets: (time) => `${time} 重置`,
    paused: (time) => `暂停至 ${time}`,
  },
)

/** With the weekday, since a usage window may end days from now. */
export const RESET_TIME: Intl.DateTimeFormatOptions = { weekday: 'short', hour: 'numeric', minute: '2-digit' }
