import * as v from 'valibot'
import type { CardView } from '../../core/board/card-view.ts'
import * as field from '../fields.ts'
import { returning } from '../operation.ts'

const card = field.cardReference
/** Its position (`2`, `2.1`), its id, or its text. */
const subtask = field.line
const subtasks = v.pipe(field.listOf(subtask), v.minLength(1, 'must name at least one'))
const changesCard = returning<CardView>()

export const subtaskOperations = {
  'subtask.add': changesCard(v.strictObject({ card, texts: subtasks, parent: v.optional(subtask) })),
  'subtask.tick': changesCard(v.strictObject({ card, subtasks, done: v.boolean() })),
  'subtask.remove': changesCard(v.strictObject({ card, subtasks })),
  /** `was` is the text that the edit began from; if it has changed since, that is a `conflict`. */
  'subtask.rename': changesCard(v.strictObject({ card, subtask, text: field.line, was: v.optional(v.string()) })),
  /** A null parent is the top level, and a null `before` the end. */
  'subtask.move': changesCard(
    v.strictObject({ card, subtask, parent: v.nullable(subtask), before: v.nullable(subtask) }),
  ),
}
