import { columnOf } from '../board/columns.ts'
import type { Board, Card } from '../board/model.ts'
import { flattenSubtasks } from '../board/subtask-tree.ts'
import type { CardHit, ChatHit, Found, RememberedHit } from './answer.ts'

/** How much a match in each part counts. Notes are where logs and plans pile up. */
export const PART_WEIGHTS = { writeup: 1, origin: 1, notes: 0.75, detail: 1, label: 1 } as const
export type Part = keyof typeof PART_WEIGHTS

/** A card, a chat message or a memory, as the search sees it. */
export interface Document {
  id: string
  subject: Omit<CardHit, keyof Found> | Omit<ChatHit, keyof Found> | Omit<RememberedHit, keyof Found>
  title: string
  /** What the card is called by: its number and code. */
  names: string[]
  parts: [Part, string][]
  /** The time that an answer shows. */
  at: string
  /** Every time at which it was worked on. */
  moments: string[]
  isDiscarded: boolean
}

function partsOf(card: Card): Document['parts'] {
  const details = [
    ...card.comments.map(({ text }) => text),
    ...card.criteria.map(({ text }) => text),
    ...flattenSubtasks(card.subtasks).map(({ subtask }) => subtask.text),
    ...card.reviews.map(({ findings }) => findings),
    ...card.commits.map(({ sha, subject }) => `${sha} ${subject}`),
    ...card.checks,
    ...card.files,
  ]
  // Most reasons in the history are also a note or a subtask.
  const told = card.notes + details.join('\n')
  const reasons = card.history.flatMap(({ type, text }) =>
    text && (type === 'reopened' || type === 'moved') && !told.includes(text) ? text : [],
  )
  const labels = [card.code, card.source?.id, card.milestone, card.assignee, ...card.tags]
  const parts: Document['parts'] = [
    ...card.writeups.toReversed().map(({ text }): [Part, string] => ['writeup', text]),
    ['origin', card.origin],
    ['notes', card.notes],
    ['detail', [...details, ...reasons].join('\n')],
    ['label', [...new Set(labels)].filter(Boolean).join(', ')],
  ]
  return parts.filter(([, text]) => text.trim() !== '')
}

export function cardDocument(board: Pick<Board, 'columns'>, card: Card): Document {
  const { id, num, title, column, source } = card
  const work = card.history.filter(({ by, type }) => by !== 'import' && ['moved', 'reopened', 'noted'].includes(type))
  const times = [...work, ...card.comments, ...card.commits, ...card.writeups].map(({ at }) => at)
  return {
    id,
    subject: { kind: 'card', num, title, column, source: source && { format: source.format, id: source.id } },
    title,
    names: [`#${num}`, card.code, source?.id ?? ''].filter(Boolean).map((name) => name.toLowerCase()),
    parts: partsOf(card),
    at: card.doneAt ?? card.createdAt,
    moments: [card.createdAt, card.doneAt ?? card.createdAt, ...times],
    isDiscarded: columnOf(board, card).kind === 'discarded',
  }
}

export function chatDocument(
  { client, session, file }: Pick<ChatHit, 'client' | 'session' | 'file'>,
  { id, role, at, text }: Pick<ChatHit, 'role'> & { id: string; at: string; text: string },
): Document {
  return {
    id,
    subject: { kind: 'chat', num: null, source: null, client, session, role, file },
    title: '',
    names: [],
    parts: [['origin', text]],
    at,
    moments: [at],
    isDiscarded: false,
  }
}
