import { useDraggable, useDroppable } from '@dnd-kit/core'
import {
  ArrowDown,
  ArrowUp,
  CornerDownRight,
  Ellipsis,
  GripVertical,
  IndentDecrease,
  IndentIncrease,
  Trash2,
} from 'lucide-react'
import type { KeyboardEvent, ReactElement } from 'react'
import type { PlacedSubtask } from '../../../core/board/subtask-tree.ts'
import { type Nudge, nudged, type SubtaskPlace } from '../../../core/insights/subtask-moves.ts'
import { useMessages } from '../../i18n/language.ts'
import { commonMessages } from '../../i18n/messages.ts'
import { Button } from '../../ui/button.tsx'
import { classes } from '../../ui/classes.ts'
import { chordOf, isComposing } from '../../ui/keys.ts'
import { Menu, MenuItem, MenuSeparator } from '../../ui/menu.tsx'
import { Checkbox } from '../../ui/toggles.tsx'
import styles from './lists.module.css'
import { cardMessages } from './messages.ts'
import { useOpenCard } from './open-card.ts'
import { LineEditor } from './text-editors.tsx'

export const INDENT_PX = 22

/** Brackets and not the side arrows, which move by a word in a text field. */
const NUDGES = [
  { nudge: 'up', keys: 'alt+arrowup', Icon: ArrowUp },
  { nudge: 'down', keys: 'alt+arrowdown', Icon: ArrowDown },
  { nudge: 'indent', keys: 'mod+]', Icon: IndentIncrease },
  { nudge: 'outdent', keys: 'mod+[', Icon: IndentDecrease },
] as const

interface RowProps {
  row: PlacedSubtask
  rows: PlacedSubtask[]
  /** Whether it, or one above it, is being dragged. */
  lifted: boolean
  /** Where the line that shows the drop is drawn, if on this row. */
  drop: { edge: 'top' | 'bottom'; depth: number } | undefined
  onAddChild: () => void
}

export function SubtaskRow({ row, rows, lifted, drop, onAddChild }: RowProps): ReactElement {
  const t = useMessages(cardMessages)
  const common = useMessages(commonMessages)
  const { locked, write } = useOpenCard()
  const { id, text, done } = row.subtask
  const draggable = useDraggable({ id, disabled: locked })
  const droppable = useDroppable({ id, disabled: lifted })
  const placeAfter = (nudge: Nudge): SubtaskPlace | undefined => nudged(rows, row, nudge)

  function move(nudge: Nudge): void {
    const place = placeAfter(nudge)
    if (place) void write('subtask.move', { subtask: id, ...place })
  }

  function onKeyDown(event: KeyboardEvent): void {
    const found = NUDGES.find(({ keys }) => keys === chordOf(event))
    if (!found || locked || isComposing(event)) return
    event.preventDefault()
    move(found.nudge)
  }

  return (
    <li
      ref={droppable.setNodeRef}
      className={classes(styles.subtask, lifted && styles.lifted)}
      style={{ paddingLeft: row.depth * INDENT_PX }}
      onKeyDown={onKeyDown}
    >
      {!locked && (
        <span
          ref={draggable.setNodeRef}
          className={classes(styles.grip, styles.onHover)}
          tabIndex={-1}
          data-grip
          {...draggable.listeners}
        >
          <GripVertical size={14} />
        </span>
      )}
      <Checkbox
        label={text}
        checked={done}
        disabled={locked}
        onChange={(ticked) => write('subtask.tick', { subtasks: [id], done: ticked })}
      />
      <span className={styles.position}>{row.label}</span>
      <LineEditor
        required
        field={`subtasks/${id}`}
        label={`${t.subtask} ${row.label}`}
        value={text}
        className={done ? styles.done : undefined}
        store={(renamed) => write('subtask.rename', { subtask: id, text: renamed, was: text })}
      />
      {!locked && (
        <Menu
          align="end"
          trigger={
            <Button
              variant="ghost"
              size="small"
              icon={Ellipsis}
              className={styles.onHover}
              aria-label={t.subtaskMenu(text)}
            />
          }
        >
          <MenuItem icon={<CornerDownRight />} onSelect={onAddChild}>
            {t.addChild}
          </MenuItem>
          <MenuSeparator />
          {NUDGES.map(({ nudge, keys, Icon }) => (
            <MenuItem
              key={nudge}
              icon={<Icon />}
              keys={keys}
              disabled={!placeAfter(nudge)}
              onSelect={() => move(nudge)}
            >
              {t[nudge]}
            </MenuItem>
          ))}
          <MenuSeparator />
          <MenuItem danger icon={<Trash2 />} onSelect={() => write('subtask.remove', { subtasks: [id] })}>
            {common.delete}
          </MenuItem>
        </Menu>
      )}
      {drop && <span className={styles.drop} style={{ [drop.edge]: -1, left: drop.depth * INDENT_PX }} />}
    </li>
  )
}
