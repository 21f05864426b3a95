import { defineMessages } from '../../../../core/messages/catalogue.ts'

export const filterMessages = defineMessages(
  {
    filter: 'Filter',
    filterCards: 'Filter cards',
    filters: 'Filters',
    tag: 'Tag',
    priority: 'Priority',
    session: 'Session',
    date: 'Changed or finished',
    lastDays: (days: number) => (days === 1 ? 'Today' : `Last ${days} days`),
    range: 'Between two days…',
    from: 'From',
    to: 'To',
    apply: 'Apply',
    clear: 'Clear the filters',
    matches: (count: number, more: boolean) =>
      count === 0 && !more ? 'No card matches' : `${count}${more ? '+' : ''} found, archive included`,
    follow: (session: string, state: string) => `Follow ${session} (${state})`,
  },
  {
    filter: '筛选',
    filterCards: '筛选卡片',
    filters: '筛选条件',
    tag: '标签',
    priority: '优先级',
    session: '会话',
    date: '修改或完成时间',
    lastDays: (days) => (days === 1 ? '今天' : `最近 ${days} 天`),
    range: '指定日期范围…',
    from: '从',
    to: '到',
    apply: '应用',
    clear: '清除筛选',
    matches: (count, more) =>
      count === 0 && !more ? '没有匹配的卡片' : `找到 ${count}${more ? '+' : ''} 张（含归档）`,
    follow: (session, state) => `跟随 ${session}（${state}）`,
  },
)
