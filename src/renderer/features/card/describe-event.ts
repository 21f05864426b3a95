import { columnOf } from '../../../core/board/columns.ts'
import type { Column, HistoryEvent } from '../../../core/board/model.ts'
import { defineMessages } from '../../../core/messages/catalogue.ts'
import { oneLine, shorten } from '../../../core/text.ts'
import { columnName, currentLanguage, textsOf } from '../../i18n/language.ts'

const QUOTED_LENGTH = 140

interface Facts {
  to: string
  text: string
  fields: string
}

type Phrase = (facts: Facts) => string

const phrases = defineMessages<Record<HistoryEvent['type'] | 'bug', Phrase>>(
  {
    created: ({ to }) => (to ? `created it in ${to}` : 'created it'),
    moved: ({ to }) => `moved it to ${to}`,
    reopened: ({ text }) => `reopened it${text && `: ${text}`}`,
    bug: ({ text }) => `reopened it as a bug${text && `: ${text}`}`,
    edited: ({ fields }) => `changed ${fields ? `the ${fields}` : 'it'}`,
    noted: ({ text }) => `noted: ${text}`,
    commented: () => 'commented',
    'subtask-added': ({ text }) => `added “${text}”`,
    'subtask-done': ({ text }) => `ticked “${text}”`,
    'subtask-undone': ({ text }) => `unticked “${text}”`,
    'subtask-removed': ({ text }) => `removed “${text}”`,
    linked: ({ text }) => `linked it to ${text}`,
    unlinked: ({ text }) => `removed the link to ${text}`,
    reviewed: ({ text }) => `reviewed it${text && ` (${text})`}`,
    committed: ({ text }) => `committed ${text}`,
    claimed: () => 'took it on',
    released: () => 'let it go',
    adopted: () => 'adopted it',
    deleted: () => 'deleted it',
    restored: () => 'restored it',
    conflict: () => 'found two versions of a text',
    renumbered: ({ text }) => `renumbered it from #${text}`,
    undone: ({ to }) => (to ? `put it back in ${to}` : 'undid a change'),
  },
  {
    created: ({ to }) => (to ? `在“${to}”中创建` : '创建了卡片'),
    moved: ({ to }) => `移到了“${to}”`,
    reopened: ({ text }) => `重新打开${text && `：${text}`}`,
    bug: ({ text }) => `作为缺陷重新打开${text && `：${text}`}`,
    edited: ({ fields }) => `修改了${fields || '卡片'}`,
    noted: ({ text }) => `添加了备注：${text}`,
    commented: () => '发表了评论',
    'subtask-added': ({ text }) => `添加了“${text}”`,
    'subtask-done': ({ text }) => `完成了“${text}”`,
    'subtask-undone': ({ text }) => `取消勾选“${text}”`,
    'subtask-removed': ({ text }) => `移除了“${text}”`,
    linked: ({ text }) => `关联了 ${text}`,
    unlinked: ({ text }) => `取消了与 ${text} 的关联`,
    reviewed: ({ text }) => `完成了审核${text && `（${text}）`}`,
    committed: ({ text }) => `提交了 ${text}`,
    claimed: () => '认领了卡片',
    released: () => '释放了卡片',
    adopted: () => '采纳了卡片',
    deleted: () => '删除了卡片',
    restored: () => '恢复了卡片',
    conflict: () => '发现同一段文字有两个版本',
    renumbered: ({ text }) => `重新编号（原为 #${text}）`,
    undone: ({ to }) => (to ? `放回了“${to}”` : '撤销了一处修改'),
  },
)

/** In English, a field that is not here goes by its stored name. */
const fieldNames = defineMessages<Record<string, string>>(
  { writeups: 'write-up', serviceClass: 'class of service', due: 'due date', private: 'privacy', order: 'position' },
  {
    title: '标题',
    code: '代号',
    column: '所在列',
    order: '位置',
    priority: '优先级',
    tags: '标签',
    origin: '缘起',
    notes: '备注',
    subtasks: '子任务',
    writeups: '总结',
    comments: '评论',
    files: '文件',
    commits: '提交',
    reviews: '审核',
    links: '关联',
    milestone: '里程碑',
    assignee: '负责人',
    serviceClass: '服务类别',
    criteria: '验收标准',
    checks: '检查命令',
    due: '截止日期',
    private: '私密设置',
  },
)

/** What was done, to follow the name of who did it: `moved it to Done`. */
export function describeEvent(event: HistoryEvent, columns: Column[]): string {
  const fields = (event.fields ?? []).map((field) => String(textsOf(fieldNames)[field] ?? field))
  return textsOf(phrases)[event.type === 'reopened' && event.cycle === 'bug' ? 'bug' : event.type]({
    to: event.to === undefined ? '' : columnName(columnOf({ columns }, { column: event.to })),
    text: shorten(oneLine(event.text ?? ''), QUOTED_LENGTH),
    fields: fields.length > 1 ? new Intl.ListFormat(currentLanguage()).format(fields) : fields.join(''),
  })
}
