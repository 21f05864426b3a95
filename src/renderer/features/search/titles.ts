import { defineMessages } from '../../../core/messages/catalogue.ts'

export const titles = defineMessages(
  { recall: 'Recall', matches: 'Best matches' },
  { recall: '检索', matches: '最佳匹配' },
)
