import { latestWriteup } from '../../core/board/card-view.ts'
import type { Card } from '../../core/board/model.ts'
import { progressOf } from '../../core/board/subtask-tree.ts'
import { localDay } from '../../core/dates.ts'
import type { Language } from '../../core/messages/catalogue.ts'
import { columnNameIn, priorityNames } from '../../core/messages/names.ts'
import { redact } from '../../core/redact.ts'
import { shorten } from '../../core/text.ts'
import type { Selection } from '../../core/transfer/selection.ts'
import { inline } from './markdown-text.ts'
import { exportMessages, shippedHeading } from './messages.ts'

export const REPORT_MARK = '<!-- Exported from Pulseboard -->'
const SUMMARY_LENGTH = 240

const safe = (text: string): string => inline(redact(text))

/** To paste into a pull request or a stand-up: a line a card, and for shipped ones the start of the write-up. */
export function markdownReport(selection: Selection, language: Language, full: boolean): string {
  const texts = exportMessages[language]
  const { name, now, open, finished, doneCount, scope } = selection
  const entry = (card: Card): string => {
    const { done, total } = progressOf(card)
    const facts = card.doneAt
      ? [localDay(card.doneAt)]
      : [
          card.priority && priorityNames[language][card.priority],
          total > 0 && `${done}/${total}`,
          card.assignee && safe(card.assignee),
          card.due && texts.due(card.due),
        ]
    const writeup = card.doneAt || full ? redact(latestWriteup(card).trim()) : ''
    const below = full
      ? [card.origin, writeup, card.notes, ...card.comments.map(({ author, text }) => `${author}: ${text}`)]
      : [shorten(writeup.split(/\n\s*\n/, 1)[0] ?? '', SUMMARY_LENGTH)]
    const head = `- **#${card.num}${card.code && ` ${safe(card.code)}`}** ${safe(card.title)}`
    return [
      [head, ...facts].filter(Boolean).join(' · '),
      ...below.filter((text) => text.trim()).map((text) => `  - ${safe(text)}`),
    ].join('\n')
  }
  const list = (heading: string, cards: Card[]): string =>
    `## ${heading} (${cards.length})\n\n${cards.map(entry).join('\n')}`
  const sections = [
    ...(finished.length > 0 ? [list(shippedHeading(texts, scope.sinceDays), finished)] : []),
    ...open.map(({ column, cards }) => list(safe(columnNameIn(language, column)), cards)),
  ]
  const openCount = open.reduce((sum, { cards }) => sum + cards.length, 0)
  const summary = `${texts.asOf(localDay(now))} · ${texts.open} ${openCount} · ${texts.done} ${doneCount}`
  return `# ${safe(name)}\n${REPORT_MARK}\n\n${summary}\n\n${sections.join('\n\n') || texts.empty}\n`
}
