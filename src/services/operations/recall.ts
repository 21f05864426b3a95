import { localDay } from '../../core/dates.ts'
import { type Handlers, read } from './context.ts'

export { recallOperations as operations } from '../../api/operations/recall.ts'

export const handlers: Handlers<'recall'> = {
  'recall.search': async ({ question, limit }, context) => {
    const words = question.toLowerCase().split(/\s+/)
    const hits = [...(await read(context)).cards()]
      .map(({ num, id, title, column, source, createdAt }) => ({
        ...{ kind: 'card' as const, num, id, title, column, source, day: localDay(createdAt), passage: '' },
        score: words.filter((word) => title.toLowerCase().includes(word)).length,
      }))
      .filter(({ score }) => score > 0)
    return { hits: hits.sort((a, b) => b.score - a.score).slice(0, limit), period: null, skipped: [] }
  },
}
