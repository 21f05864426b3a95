import { defineMessages } from '../../../core/messages/catalogue.ts'

export const titles = defineMessages(
  {
    replay: 'Replay history…',
    undoReplay: 'Undo the last replay',
    reading: (name: string) => `Reading the history of ${name}…`,
    adding: (done: number, total: number) => `Rebuilding cards: ${done} of ${total}`,
  },
  {
    replay: '回放历史…',
    undoReplay: '撤销上次回放',
    reading: (name) => `正在读取 ${name} 的历史…`,
    adding: (done, total) => `正在重建卡片：${done} / ${total}`,
  },
)
