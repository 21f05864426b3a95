import {
  addSubtasks,
  moveSubtask,
  removeSubtasks,
  renameSubtask,
  tickSubtasks,
} from '../../core/board/commands/subtasks.ts'
import { changeCard } from './card-writes.ts'
import type { Handlers } from './context.ts'

export { subtaskOperations as operations } from '../../api/operations/subtask.ts'

export const handlers: Handlers<'subtask'> = {
  'subtask.add': ({ card: reference, texts, parent }, context) =>
    changeCard(context, reference, (draft, card) => addSubtasks(draft, card, texts, { parent })),
  'subtask.tick': ({ card: reference, subtasks, done }, context) =>
    changeCard(context, reference, (draft, card) => tickSubtasks(draft, card, subtasks, done)),
  'subtask.remove': ({ card: reference, subtasks }, context) =>
    changeCard(context, reference, (draft, card) => removeSubtasks(draft, card, subtasks)),
  'subtask.rename': ({ card: reference, subtask, text, was }, context) =>
    changeCard(context, reference, (draft, card) => renameSubtask(draft, card, subtask, text, was)),
  'subtask.move': ({ card: reference, subtask, ...target }, context) =>
    changeCard(context, reference, (draft, card) => moveSubtask(draft, card, subtask, target)),
}
