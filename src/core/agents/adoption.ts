import { columnOf, findColumn, isFinished } from '../board/columns.ts'
import { addCard, describeCard, type NewCard, type Suggested } from '../board/commands/add.ts'
import { linkCards, unlinkCards } from '../board/commands/links.ts'
import { moveCard } from '../board/commands/move.ts'
import { recordCommit } from '../board/commands/reviews.ts'
import { deleteCard } from '../board/commands/update.ts'
import type { Draft } from '../board/draft.ts'
import type { Card, Column } from '../board/model.ts'
import { activeCardOf } from '../board/session.ts'
import { addFiles, isRunByHooks, lastStarted, resumeCard, sendToReview } from './observed-cards.ts'
import { sharedSubjects } from './prompt-words.ts'

/** What an explicit command does to a card that was captured. */

const WORK_UNDER_WAY = ['active', 'review', 'done', 'blocked']
/** How much of a new title a captured card must already say, where nothing else shows that they are one job. */
const SAME_SUBJECT = 0.6

/** Somebody has vouched for the card, so it is no longer only a rule's guess. */
export function adopt(draft: Draft, card: Card): void {
  if (!card.capture) return
  card.capture = null
  draft.log(card, { type: 'adopted' })
}

function heldByHooks(draft: Draft): Card | undefined {
  const { session } = draft.actor
  const held = session === undefined ? undefined : activeCardOf(draft.board, session)
  return held && isRunByHooks(draft.board, held) ? held : undefined
}

/** From now on the agent moves the card, and the end of a turn leaves it alone. */
const takeInHand = (draft: Draft, card: Card): void => draft.log(card, { type: 'claimed' })

function isSameJob(card: Card, title: string): boolean {
  return sharedSubjects(title, `${card.title} ${card.origin} ${card.files.join(' ')}`) >= SAME_SUBJECT
}

function capturedFor(draft: Draft, input: NewCard, column: Column | undefined, isNewJob: boolean): Card | undefined {
  const { session } = draft.actor
  const isOtherWork = [input.id, input.suggestedBy, input.createdAt].some((given) => given !== undefined)
  const card = session === undefined || isOtherWork ? undefined : lastStarted(draft.board, session)?.card
  if (card?.capture !== 'observed' || card.deletedAt || isNewJob) return undefined
  const references = [input.parent ?? [], input.after ?? [], input.links ?? []].flat()
  if (references.some((reference) => draft.find(reference)?.id === card.id)) return undefined
  const isHeld = card.claim?.session === session
  const isUnderWay = input.start || (column !== undefined && WORK_UNDER_WAY.includes(column.kind))
  if (isHeld && isUnderWay) return card
  // A card that is merely added may as well be a note of something to do later.
  const couldBeIt = isUnderWay || input.column === undefined || column?.kind === 'todo'
  const isWaiting = isHeld || columnOf(draft.board, card).kind === 'review'
  return couldBeIt && isWaiting && isSameJob(card, input.title) ? card : undefined
}

/**
 * Adds a card, unless the session's captured card is the same work: then that gets the new title and fields.
 * `isNewJob` says that the person has asked for something else since that card was worked on.
 */
export function addOrAdopt(draft: Draft, input: NewCard, isNewJob: boolean): { card: Card; suggested: Suggested } {
  const column = input.column === undefined ? undefined : findColumn(draft.board, input.column)
  const isUnknownColumn = input.column !== undefined && !column
  const captured = isUnknownColumn ? undefined : capturedFor(draft, input, column, isNewJob)
  if (!captured) {
    const held = heldByHooks(draft)
    if (held && (input.start || column?.kind === 'active')) sendToReview(draft, held)
    return addCard(draft, input)
  }
  const card = resumeCard(draft, captured)
  adopt(draft, card)
  takeInHand(draft, card)
  card.tags = []
  if (input.urgent) card.priority = 'critical'
  // A step that the agent names is its own from now on, even if the client's task list had it first.
  const steps = new Set(input.subtasks?.map((text) => text.toLowerCase()))
  card.subtasks = card.subtasks.filter(({ kind, text }) => !kind || !steps.has(text.toLowerCase()))
  const tags = describeCard(draft, card, input)
  if (column && WORK_UNDER_WAY.includes(column.kind)) moveCard(draft, card, column, { force: input.force })
  return { card, suggested: { tags, urgentBecause: null } }
}

function takeOver(draft: Draft, card: Card, found: Card): void {
  const captured = draft.edit(found)
  addFiles(draft, card, captured.files)
  for (const commit of captured.commits) recordCommit(draft, card, commit)
  card.origin ||= captured.origin
  const lastOrder = Math.ceil(card.subtasks.at(-1)?.order ?? 0)
  card.subtasks.push(...captured.subtasks.map((subtask, index) => ({ ...subtask, order: lastOrder + index + 1 })))
  for (const other of captured.links.flatMap((link) => draft.linked(link) ?? [])) {
    unlinkCards(draft, captured, other)
    if (other.id !== card.id) linkCards(draft, card, 'related', other)
  }
  deleteCard(draft, captured)
  draft.log(card, { type: 'adopted', text: `#${captured.num}` })
}

/** Before an agent moves a card: where that card is what the agent was seen working on, it gets what was seen. */
export function prepareMove(draft: Draft, card: Card, to: Pick<Column, 'kind'>, isNewJob: boolean): void {
  const held = heldByHooks(draft)
  if (!held) return
  if (held.id === card.id) {
    if (to.kind === 'active') takeInHand(draft, card)
    return
  }
  const hasNoWork = card.files.length === 0 && card.commits.length === 0 && !isFinished(draft.board, card)
  const isThatWork = to.kind === 'active' || ((to.kind === 'done' || to.kind === 'review') && hasNoWork)
  if (isThatWork && held.capture && !isNewJob) takeOver(draft, card, held)
  else if (to.kind === 'active') sendToReview(draft, held)
}
