import { defineMessages } from '../../../core/messages/catalogue.ts'

export const titles = defineMessages(
  { search: 'Search', matches: 'Best matches' },
  { search: '搜索', matches: '最佳匹配' },
)
