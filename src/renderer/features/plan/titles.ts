import { defineMessages } from '../../../core/messages/catalogue.ts'

export const titles = defineMessages(
  { view: 'Plan', definitionOfDone: 'Definition of done', release: 'Release or hand off…' },
  { view: '规划', definitionOfDone: '完成的定义', release: '释放或移交…' },
)
