import { normalTag } from '../board/commands/texts.ts'
import { LIMITS } from '../board/limits.ts'
import type { Card, Link, Subtask } from '../board/model.ts'
import { digestOf } from '../digest.ts'
import { oneLine, shorten } from '../text.ts'
import type { ChecklistItem, Extra, ForeignCard } from './foreign.ts'
import type { UnresolvedLink } from './report.ts'

/** The parts of a card that its source decides, and that a later import may update. */
export const CONTENT_FIELDS = [
  'code',
  'title',
  'priority',
  'tags',
  'origin',
  'notes',
  'subtasks',
  'cycle',
  'cycleKind',
  'writeups',
  'comments',
  'files',
  'reviews',
  'links',
  'milestone',
  'assignee',
  'serviceClass',
  'criteria',
  'due',
] as const
export type Content = Pick<Card, (typeof CONTENT_FIELDS)[number]>

const LINK_LABELS = { related: 'Related', 'depends-on': 'Depends on', parent: 'Parent or child' }

export const paragraphs = (...parts: (string | undefined | false)[]): string =>
  parts
    .map((part) => (part || '').replace(/^\s*\n/, '').trimEnd())
    .filter(Boolean)
    .join('\n\n')

export const section = (heading: string, text: string | undefined): string =>
  text?.trim() ? paragraphs(`## ${heading}`, text) : ''

/** Names list elements by their text, so that they keep their ids from one import to the next. */
function stableIds(): (text: string) => string {
  const seen = new Map<string, number>()
  return (text) => {
    const count = seen.get(text) ?? 0
    seen.set(text, count + 1)
    return `i${digestOf(count === 0 ? text : [text, count])}`
  }
}

const flatten = (items: ChecklistItem[]): ChecklistItem[] => items.flatMap((item) => [item, ...flatten(item.children)])

/** Keeps one card within the limits. What does not fit a field moves to the notes; only a too long text is cut. */
class Fitter {
  readonly overflow: Extra[] = []
  readonly shortened: string[] = []
  private subtaskCount = 0

  line(label: string, text: string, limit: number): string {
    const line = oneLine(text)
    if (line.length > limit) this.overflow.push([label, line])
    return shorten(line, limit)
  }

  text(label: string, text = ''): string {
    if (text.length > LIMITS.text) this.shortened.push(label)
    return shorten(text, LIMITS.text)
  }

  list<Item>(label: string, items: Item[], describe: (item: Item) => string): Item[] {
    for (const item of items.slice(LIMITS.listItems)) this.overflow.push([label, describe(item)])
    return items.slice(0, LIMITS.listItems)
  }

  subtasks(items: ChecklistItem[], idFor: (text: string) => string, depth = 1): Subtask[] {
    const isDeepest = depth === LIMITS.subtaskDepth
    return (isDeepest ? flatten(items) : items).flatMap((item, index) => {
      if (++this.subtaskCount > LIMITS.subtasksPerCard) {
        for (const rest of isDeepest ? [item] : flatten([item])) this.overflow.push(['Subtask', ticked(rest)])
        return []
      }
      const text = this.line('Subtask', item.text, LIMITS.line) || '…'
      const own = { id: idFor(text), text, done: item.done, doneAt: (item.done && item.doneAt) || null }
      const children = isDeepest ? [] : this.subtasks(item.children, idFor, depth + 1)
      return [{ ...own, order: index + 1, ...(item.kind && { kind: item.kind }), children }]
    })
  }
}

const ticked = ({ done, text }: ChecklistItem): string => `[${done ? 'x' : ' '}] ${text}`

export interface Surroundings {
  links: Link[]
  broken: UnresolvedLink[]
  /** For a comment or write-up that has no date. */
  createdAt: string
}

export function contentOf(card: ForeignCard, around: Surroundings): { content: Content; shortened: string[] } {
  const fit = new Fitter()
  const idFor = stableIds()
  const label = (name: string, text: string | null | undefined): string => fit.line(name, text ?? '', LIMITS.label)
  const distinct = (name: string, texts: string[]): string[] =>
    fit.list(name, [...new Set(texts)].filter(Boolean), String)
  const { cycle = 1, cycleKind = 'initial', writeup } = card
  const writtenAt = card.doneAt ?? around.createdAt
  const fields: Omit<Content, 'notes'> = {
    code: label('Code', card.code),
    title: fit.line('Title', card.title, LIMITS.title) || shorten(oneLine(card.id), LIMITS.title) || 'Untitled',
    priority: card.priority ?? null,
    tags: distinct(
      'Tag',
      (card.tags ?? []).map((tag) => label('Tag', normalTag(tag))),
    ),
    origin: fit.text('origin', card.origin),
    subtasks: fit.subtasks(card.subtasks ?? [], idFor),
    cycle,
    cycleKind,
    writeups: writeup?.text.trim()
      ? [{ cycle, kind: cycleKind, at: writtenAt, draft: false, ...writeup, text: fit.text('write-up', writeup.text) }]
      : [],
    comments: fit
      .list('Comment', card.comments ?? [], ({ author, text }) => `${author}: ${text}`)
      .map(({ text, at = around.createdAt, author }) => ({
        id: idFor(`${author} ${at}`),
        text: fit.text('comment', text),
        at,
        author: label('Author', author) || 'import',
      })),
    files: distinct('File', card.files ?? []),
    reviews: fit
      .list('Review', card.reviews ?? [], ({ skill, findings }) => `${skill}: ${findings}`)
      .map((review) => ({ id: idFor(`${review.skill} ${review.at}`), ...review, at: review.at ?? around.createdAt })),
    links: around.links,
    milestone: label('Milestone', card.milestone) || null,
    assignee: label('Assignee', card.assignee) || null,
    serviceClass: card.serviceClass ?? 'standard',
    criteria: fit.list('Criterion', flatten(card.criteria ?? []), ticked).map(({ text, done }) => ({
      id: idFor(text),
      text: fit.line('Criterion', text, LIMITS.line),
      done,
    })),
    due: card.due ?? null,
  }
  const lost = around.broken.map(({ type, target }): Extra => [`${LINK_LABELS[type]} (not linked)`, target])
  const extras = [...(card.extras ?? []), ...lost, ...fit.overflow]
  const listed = extras.map(([name, value]) => `- ${name}: ${value.replaceAll('\n', '\n  ')}`).join('\n')
  const notes = fit.text('notes', listed ? paragraphs(card.notes, listed) : card.notes)
  return { content: { ...fields, notes }, shortened: fit.shortened }
}
