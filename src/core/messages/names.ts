import { defaultColumns } from '../board/columns.ts'
import type { Column } from '../board/model.ts'
import { defineMessages, type Language } from './catalogue.ts'

export const priorityNames = defineMessages(
  { critical: 'Critical', mid: 'Medium', low: 'Low', none: 'No priority' },
  { critical: '紧急', mid: '中', low: '低', none: '无优先级' },
)

export const sessionStateNames = defineMessages(
  { working: 'Working', 'needs-you': 'Needs you', idle: 'Idle', ended: 'Ended' },
  { working: '工作中', 'needs-you': '需要你', idle: '空闲', ended: '已结束' },
)

const PRODUCTS = { claude: 'Claude', codex: 'Codex', gemini: 'Gemini' }

export const authorNames = defineMessages(
  {
    ...PRODUCTS,
    agent: 'Agent',
    person: 'You',
    import: 'Import',
    replay: 'Replay',
    outside: 'Outside edit',
    system: 'Pulseboard',
  },
  {
    ...PRODUCTS,
    agent: '智能体',
    person: '你',
    import: '导入',
    replay: '历史回放',
    outside: '外部编辑',
    system: 'Pulseboard',
  },
)

/** Each kind goes by the name of its default column. */
export const columnKindNames = defineMessages(
  {
    intake: 'Ideas',
    backlog: 'Backlog',
    urgent: 'Super urgent',
    todo: 'Task',
    active: 'In progress',
    blocked: 'Blocked',
    review: 'Review',
    done: 'Done',
    notes: 'Notes',
    discarded: 'Discarded',
    custom: 'Other',
  },
  {
    intake: '想法',
    backlog: '待规划',
    urgent: '特急',
    todo: '待办',
    active: '进行中',
    blocked: '受阻',
    review: '待审核',
    done: '已完成',
    notes: '笔记',
    discarded: '已弃置',
    custom: '其他',
  },
)

const DEFAULT_NAMES = new Map(defaultColumns().map(({ kind, name }) => [kind, name]))

/** A default column is translated until somebody renames it. */
export function columnNameIn(language: Language, { name, kind }: Pick<Column, 'name' | 'kind'>): string {
  return DEFAULT_NAMES.get(kind) === name ? columnKindNames[language][kind] : name
}
