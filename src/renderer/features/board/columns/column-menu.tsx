import {
  ArrowDownWideNarrow,
  ArrowLeft,
  ArrowRight,
  ChevronsDownUp,
  ChevronsUpDown,
  Columns2,
  Gauge,
  Move,
  Pencil,
  SquareCheck,
  Trash2,
} from 'lucide-react'
import type { ReactElement } from 'react'
import { isClosedKind, lanesOf } from '../../../../core/board/columns.ts'
import type { Column } from '../../../../core/board/model.ts'
import { columnName, useMessages } from '../../../i18n/language.ts'
import { useBoard, useColumns } from '../../../stores/board.ts'
import { openDialog } from '../../../stores/dialogs.ts'
import { ColumnIcon } from '../../../ui/icons.tsx'
import { MenuItem, MenuSeparator, Submenu } from '../../../ui/menu.tsx'
import { emptyColumn } from '../actions/card-actions.ts'
import type { ColumnTarget } from '../drag/drag-state.ts'
import { select, shownColumn, useView } from '../state/view-state.ts'
import { changeColumns, placeColumn, toggleFolded } from './column-actions.ts'
import { LimitDialog, RemoveColumnDialog } from './column-dialogs.tsx'
import { columnMessages } from './messages.ts'

function ArrangeItems({ column }: { column: Column }): ReactElement {
  const t = useMessages(columnMessages)
  const lanes = lanesOf({ columns: useColumns() })
  const index = lanes.findIndex((lane) => lane.some(({ id }) => id === column.id))
  const [left, right] = [lanes[index - 1]?.[0], lanes[index + 1]?.[0]]
  const place = (other: Column | undefined, side: ColumnTarget['side']): unknown =>
    other && placeColumn(column, { column: other.id, side })
  return (
    <>
      <MenuItem icon={<ArrowLeft />} disabled={!left} onSelect={() => place(left, 'left')}>
        {t.left}
      </MenuItem>
      <MenuItem icon={<ArrowRight />} disabled={!right} onSelect={() => place(right, 'right')}>
        {t.right}
      </MenuItem>
      <MenuItem icon={<Columns2 />} disabled={lanes[index]?.length === 1} onSelect={() => place(column, 'right')}>
        {t.ownLane}
      </MenuItem>
      <MenuSeparator />
      {lanes
        .flat()
        .filter(({ id }) => id !== column.id)
        .map((other) => (
          <MenuItem key={other.id} icon={<ColumnIcon kind={other.kind} />} onSelect={() => place(other, 'under')}>
            {t.under(columnName(other))}
          </MenuItem>
        ))}
    </>
  )
}

export function ColumnMenuItems({ column }: { column: Column }): ReactElement {
  const cards = shownColumn(column.id)?.cards ?? []
  const t = useMessages(columnMessages)
  const count = useBoard(({ header }) => header?.counts[column.id] ?? 0)
  const remove = (): Promise<unknown> =>
    count > 0 ? openDialog(RemoveColumnDialog, { column, count }) : changeColumns('remove', { column: column.id })
  return (
    <>
      {/* After the menu has let go of the focus. */}
      <MenuItem
        icon={<Pencil />}
        onSelect={() => setTimeout(() => useView.setState({ renaming: { column: column.id } }))}
      >
        {t.rename}
      </MenuItem>
      <MenuItem icon={column.folded ? <ChevronsUpDown /> : <ChevronsDownUp />} onSelect={() => toggleFolded(column)}>
        {column.folded ? t.unfold : t.fold}
      </MenuItem>
      <Submenu label={t.arrange} icon={<Move />}>
        <ArrangeItems column={column} />
      </Submenu>
      <MenuSeparator />
      {!isClosedKind(column.kind) && (
        <>
          <Submenu label={t.sort} icon={<ArrowDownWideNarrow />}>
            {(['priority', 'created', 'updated'] as const).map((by) => (
              <MenuItem key={by} onSelect={() => changeColumns('sort', { column: column.id, by })}>
                {t[by]}
              </MenuItem>
            ))}
          </Submenu>
          <MenuItem icon={<Gauge />} onSelect={() => openDialog(LimitDialog, { column })}>
            {t.setLimit}
          </MenuItem>
        </>
      )}
      <MenuItem icon={<SquareCheck />} disabled={cards.length === 0} onSelect={() => select(cards)}>
        {t.selectAll}
      </MenuItem>
      <MenuSeparator />
      {column.kind === 'discarded' && (
        <MenuItem icon={<Trash2 />} danger disabled={count === 0} onSelect={() => emptyColumn(column)}>
          {t.empty}
        </MenuItem>
      )}
      <MenuItem icon={<Trash2 />} danger onSelect={remove}>
        {t.remove}
      </MenuItem>
    </>
  )
}
