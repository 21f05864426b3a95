import { defineMessages } from '../../core/messages/catalogue.ts'

export const commonMessages = defineMessages(
  {
    cancel: 'Cancel',
    close: 'Close',
    save: 'Save',
    add: 'Add',
    delete: 'Delete',
    undo: 'Undo',
    retry: 'Try again',
    loading: 'Loading…',
    goAhead: 'Go ahead anyway',
    copied: 'Copied',
    notifications: 'Notifications',
    remove: (name: string) => `Remove ${name}`,
    progress: (done: number, total: number) => `${done} of ${total} done`,
  },
  {
    cancel: '取消',
    close: '关闭',
    save: '保存',
    add: '添加',
    delete: '删除',
    undo: '撤销',
    retry: '重试',
    loading: '正在加载…',
    goAhead: '仍然继续',
    copied: '已复制',
    notifications: '通知',
    remove: (name) => `移除 ${name}`,
    progress: (done, total) => `已完成 ${done}/${total}`,
  },
)
