import * as v from 'valibot'
import { COLUMN_KINDS, type Column } from '../../core/board/model.ts'
import * as field from '../fields.ts'
import { returning } from '../operation.ts'

const column = field.label
const changesColumns = returning<Column[]>()

export const columnOperations = {
  'column.list': returning<(Column & { count: number })[]>()(field.nothing),
  'column.add': changesColumns(
    v.strictObject({
      name: field.label,
      /** By default, made from the name. */
      id: v.optional(field.label),
      kind: v.optional(field.oneOf(COLUMN_KINDS), 'custom'),
      at: v.optional(field.count),
      stackUnder: v.optional(column),
    }),
  ),
  'column.update': changesColumns(
    v.strictObject({
      column,
      name: v.optional(field.label),
      folded: field.flag,
      wipLimit: v.optional(v.nullable(v.pipe(field.count, v.minValue(1)))),
    }),
  ),
  /** Into a lane of its own, left of the lane of `before` (null: at the right end), or directly below `under`. */
  'column.place': changesColumns(
    v.strictObject({ column, before: v.optional(v.nullable(column)), under: v.optional(column) }),
  ),
  /** A column that holds cards needs `moveTo`. */
  'column.remove': changesColumns(v.strictObject({ column, moveTo: v.optional(column) })),
  /** Brings back the default columns and their layout. Added columns stay. */
  'column.reset': changesColumns(field.nothing),
  /** Reorders a column's cards, newest or most pressing first. */
  'column.sort': changesColumns(v.strictObject({ column, by: field.oneOf(['created', 'updated', 'priority']) })),
}
