import type { InputOf } from '../../../api/operations/index.ts'
import type { OptionSpecs, OptionValues } from '../../command.ts'
import { splitList } from '../cards/options.ts'

export const READY_OPTIONS = {
  tag: { value: 'TAG', many: true, help: 'Only cards with this tag' },
  assignee: { value: 'NAME', help: 'Only cards assigned to this name' },
  column: { value: 'COLUMN', help: 'Look in this column (default: super-urgent and task)' },
} as const satisfies OptionSpecs

export function readyFilterIn({
  tag,
  assignee,
  column,
}: OptionValues<typeof READY_OPTIONS>): Omit<InputOf<'plan.ready'>, 'limit'> {
  return { tags: splitList(tag), assignee, column }
}
