import type { InputOf } from '../../../api/operations/index.ts'
import type { OptionSpecs, OptionValues } from '../../command.ts'
import { priorityIn } from '../cards/options.ts'

export const FILTER_OPTIONS = {
  column: { value: 'COLUMN', help: 'Only this column' },
  priority: { value: 'LEVEL', help: 'Only critical, mid, low or none' },
  tag: { value: 'TAG', help: 'Only cards with this tag' },
  'since-days': { value: 'DAYS', number: true, help: 'Only cards changed in the last so many days' },
  'pending-review': { help: 'Only cards in Review or Done with no recorded review' },
  'stale-review': { help: 'Only cards reopened or committed to since their last review' },
  deleted: { help: 'Deleted cards instead' },
  limit: { value: 'N', number: true, help: 'At most this many' },
  offset: { value: 'N', number: true, help: 'Skip this many first' },
  all: { help: 'No limit: every card, archive included' },
} as const satisfies OptionSpecs

export type Filter = InputOf<'card.list'>

export function filterIn(options: OptionValues<typeof FILTER_OPTIONS>, defaultLimit: number): Filter {
  const { column, tag, deleted, offset } = options
  return {
    ...{ column, tag, deleted, offset },
    priority: priorityIn(options.priority),
    sinceDays: options['since-days'],
    pendingReview: options['pending-review'],
    staleReview: options['stale-review'],
    limit: options.limit ?? (options.all ? undefined : defaultLimit),
  }
}

export const howToGetMore = ({ offset = 0, limit = 0 }: Filter): string =>
  `There are more: add --offset ${offset + limit}, --all, or a filter such as --column.`
