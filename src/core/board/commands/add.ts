import { Problem } from '../../problem.ts'
import { firstColumnOfKind, isClosedKind, requireColumn } from '../columns.ts'
import type { Draft } from '../draft.ts'
import type { Card, Column } from '../model.ts'
import { urgencyIn, workTypeOf } from '../suggestions.ts'
import { guardWipLimit } from './guards.ts'
import { linkCards } from './links.ts'
import { moveCard } from './move.ts'
import { place } from './order.ts'
import { addSubtasks } from './subtasks.ts'
import { assignFields, type CardEdit } from './update.ts'

type Lists = 'tags' | 'subtasks' | 'criteria' | 'checks' | 'links' | 'after'

export type NewCard = CardEdit & { title: string } & { [List in Lists]?: string[] | undefined } & {
  [Text in 'column' | 'id' | 'parent' | 'createdAt' | 'suggestedBy']?: string | undefined
} & { [Flag in 'start' | 'urgent' | 'force']?: boolean | undefined }

export interface Suggested {
  tags: string[]
  urgentBecause: string | null
}

/** How much of the origin the urgency rule reads: a pasted log further down is not the user's voice. */
const URGENCY_READS = 500

function chosenColumn(draft: Draft, input: NewCard): Column {
  if (input.column !== undefined) return requireColumn(draft.board, input.column)
  return firstColumnOfKind(draft.board, input.suggestedBy === undefined ? 'todo' : 'intake')
}

function checkId(draft: Draft, id: string): void {
  if (/^[\w-]+$/.test(id) && !/^\d+$/.test(id) && !draft.find(id)) return
  throw new Problem('refused', `The id "${id}" is taken, or is not made of letters, digits, - and _ with a letter.`, {
    fix: 'Leave --id out',
  })
}

function linkNewCard(draft: Draft, card: Card, input: NewCard): void {
  for (const other of input.links ?? []) linkCards(draft, card, 'related', draft.require(other))
  for (const other of input.after ?? []) linkCards(draft, card, 'depends-on', draft.require(other))
  if (input.parent) linkCards(draft, card, 'parent', draft.require(input.parent))
}

/** Where a card is made. One that is added as started or done gets there by a move, so the guards apply. */
function birthColumn(draft: Draft, chosen: Column, urgent: boolean): Column {
  const ofKind = (kind: Column['kind']): Column | undefined => draft.board.columns.find((c) => c.kind === kind)
  if (chosen.kind === 'active' || chosen.kind === 'done')
    return ofKind('todo') ?? firstColumnOfKind(draft.board, 'backlog')
  return (urgent && ofKind('urgent')) || chosen
}

/** Everything about a new card except its column, on a card that exists already. */
export function describeCard(draft: Draft, card: Card, input: NewCard): string[] {
  const workType = input.tags?.length || card.tags.length > 0 ? null : workTypeOf(input.title)
  const suggestedTags = workType ? [workType] : []
  const addTags = [...(input.tags ?? []), ...suggestedTags, ...(input.createdAt ? ['discovered'] : [])]
  assignFields(draft, card, { ...input, addTags, addCriteria: input.criteria, addChecks: input.checks })
  addSubtasks(draft, card, input.subtasks ?? [], { quiet: true })
  linkNewCard(draft, card, input)
  return suggestedTags
}

export function addCard(draft: Draft, input: NewCard): { card: Card; suggested: Suggested } {
  if (input.id !== undefined) checkId(draft, input.id)
  const chosen = chosenColumn(draft, input)
  const mayBeUrgent = input.urgent === undefined && !isClosedKind(chosen.kind) && chosen.kind !== 'notes'
  const urgentBecause = mayBeUrgent ? urgencyIn(`${input.title}\n${input.origin?.slice(0, URGENCY_READS) ?? ''}`) : null
  // The rule moves a card out of the default column only: any other was somebody's choice.
  const column = birthColumn(draft, chosen, input.urgent ?? (urgentBecause !== null && chosen.kind === 'todo'))

  const card = draft.insert({
    ...(input.id && { id: input.id }),
    title: input.title,
    column: column.id,
    createdAt: input.createdAt ?? draft.now,
    priority: input.urgent || urgentBecause ? 'critical' : null,
    capture: input.suggestedBy === undefined ? null : 'suggested',
  })
  draft.log(card, {
    at: card.createdAt,
    type: 'created',
    to: column.id,
    ...(input.suggestedBy && { via: input.suggestedBy }),
  })
  place(draft, card, null)
  const tags = describeCard(draft, card, input)

  const arrivesByMove = chosen.kind === 'active' || chosen.kind === 'done'
  if (input.start || arrivesByMove) {
    const target = arrivesByMove ? chosen : firstColumnOfKind(draft.board, 'active')
    moveCard(draft, card, target, { force: input.force })
  } else if (!input.force) guardWipLimit(draft, card, column)
  return { card, suggested: { tags, urgentBecause } }
}
