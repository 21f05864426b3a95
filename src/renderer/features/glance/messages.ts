import { defineMessages } from '../../../core/messages/catalogue.ts'

export const glanceMessages = defineMessages(
  {
    openApp: 'Open Pulseboard',
    idea: 'Capture an idea…',
    project: 'Project',
    added: (num: number, project: string) => `Added #${num} to ${project}`,
  },
  {
    openApp: '打开 Pulseboard',
    idea: '记下一个想法…',
    project: '项目',
    added: (num, project) => `已将 #${num} 添加到 ${project}`,
  },
)
