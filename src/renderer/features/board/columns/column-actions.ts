import type { InputOf, ResultOf } from '../../../../api/operations/index.ts'
import { lanesOf } from '../../../../core/board/columns.ts'
import type { Column } from '../../../../core/board/model.ts'
import { attempt } from '../../../client/call.ts'
import { useBoard } from '../../../stores/board.ts'
import type { ColumnTarget } from '../drag/drag-state.ts'
import { inTurn } from '../state/pending.ts'

export function changeColumns<Verb extends 'add' | 'update' | 'place' | 'remove' | 'reset' | 'sort'>(
  verb: Verb,
  input: InputOf<`column.${Verb}`>,
): Promise<ResultOf<`column.${Verb}`> | undefined> {
  const { project } = useBoard.getState()
  return inTurn(() => attempt(`column.${verb}`, input, project))
}

export const toggleFolded = ({ id, folded }: Column): Promise<unknown> =>
  changeColumns('update', { column: id, folded: !folded })

export function placeColumn(column: Column, target: ColumnTarget): Promise<unknown> {
  if (target.side === 'under') return changeColumns('place', { column: column.id, under: target.column })
  const lanes = lanesOf(useBoard.getState().header ?? { columns: [] })
  const beside = lanes.findIndex((lane) => lane.some(({ id }) => id === target.column))
  const toTheRight = lanes.slice(target.side === 'left' ? beside : beside + 1).flat()
  return changeColumns('place', {
    column: column.id,
    before: toTheRight.find(({ id }) => id !== column.id)?.id ?? null,
  })
}
