import { requireColumn } from '../../core/board/columns.ts'
import { addColumn, placeColumn, removeColumn, renameColumn, resetColumns } from '../../core/board/commands/layout.ts'
import { sortColumn } from '../../core/board/commands/order.ts'
import type { Draft } from '../../core/board/draft.ts'
import type { Column } from '../../core/board/model.ts'
import { type Handlers, type OperationContext, read, write } from './context.ts'

function changeColumns(context: OperationContext, command: (draft: Draft) => void): Promise<Column[]> {
  return write(context, (draft) => {
    command(draft)
    return draft.board.columns
  })
}

export { columnOperations as operations } from '../../api/operations/column.ts'

export const handlers: Handlers<'column'> = {
  'column.list': async (_, context) => {
    const reader = await read(context)
    const counts = reader.counts()
    return reader.board.columns.map((column) => ({ ...column, count: counts[column.id] ?? 0 }))
  },
  'column.add': (input, context) => changeColumns(context, (draft) => addColumn(draft, input)),
  'column.update': (input, context) =>
    changeColumns(context, ({ board }) => {
      const column = requireColumn(board, input.column)
      if (input.name !== undefined) renameColumn(board, column, input.name)
      if (input.wipLimit !== undefined) column.wipLimit = input.wipLimit
      column.folded = input.folded ?? column.folded
    }),
  'column.place': (input, context) =>
    changeColumns(context, ({ board }) => placeColumn(board, requireColumn(board, input.column), input)),
  'column.remove': ({ column, moveTo }, context) =>
    changeColumns(context, (draft) => {
      const target = moveTo === undefined ? undefined : requireColumn(draft.board, moveTo)
      removeColumn(draft, requireColumn(draft.board, column), target)
    }),
  'column.reset': (_, context) => changeColumns(context, ({ board }) => resetColumns(board)),
  'column.sort': ({ column, by }, context) =>
    changeColumns(context, (draft) => sortColumn(draft, requireColumn(draft.board, column).id, by)),
}
