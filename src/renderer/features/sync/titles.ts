import { defineMessages } from '../../../core/messages/catalogue.ts'

export const titles = defineMessages({ sync: 'Sync', syncNow: 'Sync now' }, { sync: '同步', syncNow: '立即同步' })
