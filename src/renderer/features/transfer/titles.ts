import { defineMessages } from '../../../core/messages/catalogue.ts'

export const titles = defineMessages(
  { import: 'Import a board…', export: 'Export…' },
  { import: '导入看板…', export: '导出…' },
)
