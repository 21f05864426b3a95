import { defineMessages } from '../../../core/messages/catalogue.ts'

export const titles = defineMessages({ search: 'Search', cards: 'Cards' }, { search: '搜索', cards: '卡片' })
