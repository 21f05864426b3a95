import { latestWriteup } from '../../core/board/card-view.ts'
import type { Card } from '../../core/board/model.ts'
import { progressOf } from '../../core/board/subtask-tree.ts'
import { localDay } from '../../core/dates.ts'
import type { Language } from '../../core/messages/catalogue.ts'
import { columnNameIn, priorityNames } from '../../core/messages/names.ts'
import { redact } from '../../core/redact.ts'
import type { Selection } from '../../core/transfer/selection.ts'
import { SNAPSHOT_STYLE } from './html-style.ts'
import { type ExportTexts, exportMessages, shippedHeading } from './messages.ts'

export const HTML_MARK = '<meta name="generator" content="Pulseboard">'
const POLICY = "default-src 'none'; style-src 'unsafe-inline'"
/** A column with more cards than this may flow on into the next lane of the page. */
const LONG_COLUMN = 12

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' }

/** Every text from the board passes through here. */
const safe = (text: string): string =>
  redact(text).replace(/[&<>"']|[^\P{Cc}\s]|[\u202a-\u202e\u2066-\u2069]/gu, (unit) => ENTITIES[unit] ?? '\ufffd')

interface Page {
  language: Language
  texts: ExportTexts
  /** With the origin, notes and comments, which often hold the user's prompts. */
  full: boolean
}

interface Checkable {
  text: string
  done: boolean
  children?: Checkable[]
}

function checklist(items: Checkable[], texts: ExportTexts): string {
  const rows = items.map(({ text, done, children = [] }) => {
    const mark = `<span class="mark${done ? ' on' : ''}" role="img" aria-label="${done ? texts.ticked : texts.unticked}">${done ? '✓' : '○'}</span>`
    return `<li>${mark}${safe(text)}${checklist(children, texts)}</li>`
  })
  return rows.length > 0 ? `<ul class="checks">${rows.join('')}</ul>` : ''
}

const prose = (text: string): string => (text.trim() ? `<p class="prose">${safe(text.trim())}</p>` : '')

function detailsOf(card: Card, { texts, full }: Page): string {
  const comments = card.comments.map(({ author, at, text }) => prose(`${author}, ${localDay(at)}\n${text}`))
  const parts: [string, string | false][] = [
    [texts.origin, full && prose(card.origin)],
    [texts.writeup, prose(latestWriteup(card))],
    [texts.subtasks, checklist(card.subtasks, texts)],
    [texts.criteria, checklist(card.criteria, texts)],
    [texts.notes, full && prose(card.notes)],
    [texts.comments, full && comments.join('')],
  ]
  return parts.map(([label, body]) => (body ? `<p class="label">${label}</p>${body}` : '')).join('')
}

function cardItem(card: Card, page: Page): string {
  const { done, total } = progressOf(card)
  const chip = (text: string | null | false, tone = ''): string =>
    text ? `<span class="chip${tone}">${safe(text)}</span>` : ''
  const face = [
    `<span class="title"><span class="num">#${card.num}</span> ${safe(card.title)}</span>`,
    !card.doneAt && card.priority && chip(priorityNames[page.language][card.priority], ` ${card.priority}`),
    chip(total > 0 && (done < total || !card.doneAt) && `${done}/${total}`),
    ...[card.code, ...card.tags, card.milestone, card.assignee].map((text) => chip(text)),
    card.doneAt ? `<time>${localDay(card.doneAt)}</time>` : chip(card.due && page.texts.due(card.due)),
  ]
    .filter(Boolean)
    .join('')
  const details = detailsOf(card, page)
  const body = details
    ? `<details><summary class="face">${face}</summary>${details}</details>`
    : `<div class="face">${face}</div>`
  return `<li class="card">${body}</li>`
}

/** One page with no script and nothing to fetch. */
export function htmlSnapshot(selection: Selection, language: Language, full: boolean): string {
  const texts = exportMessages[language]
  const { name, now, open, finished, doneCount, scope } = selection
  const items = (cards: Card[]): string => cards.map((card) => cardItem(card, { language, texts, full })).join('\n')
  const countOf = (columns: Selection['open']): number => columns.reduce((sum, { cards }) => sum + cards.length, 0)
  const figures = [
    [texts.open, countOf(open)],
    [texts.active, countOf(open.filter(({ column }) => column.kind === 'active'))],
    [texts.done, doneCount],
  ].map(([label, count]) => `<div><dt>${label}</dt><dd>${count}</dd></div>`)
  const columns = open.map(
    ({ column, cards }) => `<section class="${column.kind}${cards.length > LONG_COLUMN ? ' long' : ''}">
<h3>${safe(columnNameIn(language, column))} <span class="count">${cards.length}</span></h3>
<ul>${items(cards)}</ul>
</section>`,
  )
  const shipped = `<h2>${shippedHeading(texts, scope.sinceDays)}</h2>\n<ul class="shipped">${items(finished)}</ul>\n`
  const board = `<h2>${texts.board}</h2>\n<div class="columns">${columns.join('\n')}</div>`
  const main = `${finished.length > 0 ? shipped : ''}${open.length > 0 ? board : ''}`
  return `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
${HTML_MARK}
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${safe(name)}</title>
<style>${SNAPSHOT_STYLE}</style>
</head>
<body>
<header><div><h1>${safe(name)}</h1><p>${texts.asOf(localDay(now))}</p></div><dl>${figures.join('')}</dl></header>
<main>${main || `<h2>${texts.empty}</h2>`}</main>
<footer>${texts.credit}</footer>
</body>
</html>
`
}
