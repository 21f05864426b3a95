import type { Repairs } from '../../../api/operations/storage.ts'
import type { OptionSpecs, Output } from '../../command.ts'
import { some } from '../../output/cards.ts'

export const APPLY = {
  apply: { help: 'Make the changes; without this, only list them' },
} as const satisfies OptionSpecs

export function repairsOutput(repairs: Repairs, whenSound: string): Output {
  const ending = repairs.applied ? 'Done.' : 'Nothing was changed. Add --apply to do this.'
  return {
    json: repairs,
    text: () => (repairs.changes.length === 0 ? whenSound : [...some(repairs.changes, 30, String), ending].join('\n')),
  }
}
