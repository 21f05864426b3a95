import type { Card, LinkType } from '../../core/board/model.ts'
import { flattenSubtasks } from '../../core/board/subtask-tree.ts'

export const linkedNumbers = (card: Card, type: LinkType): number[] =>
  card.links.filter((link) => link.type === type).map(({ num }) => num)

const checkbox = (done: boolean, text: string): string => `- [${done ? 'x' : ' '}] ${text}`

export const subtaskLines = (card: Card, show: (text: string) => string): string =>
  flattenSubtasks(card.subtasks)
    .map(({ subtask, depth }) => '  '.repeat(depth) + checkbox(subtask.done, show(subtask.text)))
    .join('\n')

export const criterionLines = (card: Card, show: (text: string) => string): string =>
  card.criteria.map(({ done, text }) => checkbox(done, show(text))).join('\n')
