import { latestWriteup } from '../../core/board/card-view.ts'
import type { Card, Column, LinkType } from '../../core/board/model.ts'
import { cardsOf, type Selection } from '../../core/transfer/selection.ts'
import { criterionLines, linkedNumbers, subtaskLines } from './card-facts.ts'
import { withoutControls } from './markdown-text.ts'

const references = (card: Card, type: LinkType): string =>
  linkedNumbers(card, type)
    .map((num) => `#${num}`)
    .join(' ')
const withoutBullets = (lines: string): string => lines.replace(/^( *)- /gm, '$1')

const CELLS: Record<string, (card: Card, column: Column) => string | number | null> = {
  number: (card) => card.num,
  code: (card) => card.code,
  title: (card) => card.title,
  status: (_, column) => column.name,
  priority: (card) => card.priority,
  tags: (card) => card.tags.join(', '),
  milestone: (card) => card.milestone,
  assignee: (card) => card.assignee,
  due: (card) => card.due,
  created: (card) => card.createdAt,
  updated: (card) => card.updatedAt,
  done: (card) => card.doneAt,
  parent: (card) => references(card, 'parent'),
  depends_on: (card) => references(card, 'depends-on'),
  related: (card) => references(card, 'related'),
  origin: (card) => card.origin,
  notes: (card) => card.notes,
  subtasks: (card) => withoutBullets(subtaskLines(card, String)),
  criteria: (card) => withoutBullets(criterionLines(card, String)),
  writeup: latestWriteup,
  comments: (card) => card.comments.map(({ author, text }) => `${author}: ${text}`).join('\n\n'),
  files: (card) => card.files.join('\n'),
  commits: (card) => card.commits.map(({ sha }) => sha).join(' '),
}

/** The byte order mark is how Excel knows that the file is UTF-8. */
export const CSV_MARK = `\ufeff${Object.keys(CELLS).join(',')}`

function cell(value: string | number | null): string {
  const text = withoutControls(String(value ?? ''))
    .replace(/^(?=[\s\u200b]*[=+\-@＝＋－＠]|[\t\n])/, "'")
    // Where lists are separated by semicolons, a spreadsheet starts a new cell at each one, and a new row at each line.
    .replace(/(?<=[;\t\n])(?=[ "]*(?:[=＝]|[+\-@＋－＠](?:\S|[^\n;\t(|]{0,200}[(|])))/g, "'")
  return /[",;\s]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text
}

export function csvTable(selection: Selection): string {
  const cells = Object.values(CELLS)
  const rows = cardsOf(selection)
    .sort((a, b) => a.num - b.num)
    .map((card) => {
      const column = selection.columnOf(card)
      return cells.map((read) => cell(read(card, column))).join(',')
    })
  return `${[CSV_MARK, ...rows].join('\r\n')}\r\n`
}
