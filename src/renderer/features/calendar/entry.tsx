import { useDraggable } from '@dnd-kit/core'
import { CalendarClock, CircleCheck, CircleDashed } from 'lucide-react'
import type { ReactElement } from 'react'
import type { CalendarEntry, EntryKind } from '../../../core/insights/calendar.ts'
import { openCard } from '../../stores/route.ts'
import { classes } from '../../ui/classes.ts'
import { CYCLE_ICONS } from '../card/cycle-icons.ts'
import styles from './grid.module.css'

const KIND_ICONS = { shipped: CircleCheck, open: CircleDashed, due: CalendarClock }

/** A card can ship twice in a day. */
export const keyOf = ({ kind, id, at }: CalendarEntry): string => `${kind} ${id} ${at}`

export function KindIcon({ kind, cycleKind = 'initial' }: { kind: EntryKind } & Partial<CalendarEntry>): ReactElement {
  const Icon = kind === 'shipped' && cycleKind !== 'initial' ? CYCLE_ICONS[cycleKind] : KIND_ICONS[kind]
  return <Icon size={13} className={styles.icon} data-kind={kind} />
}

export function ChipFace({ entry }: { entry: CalendarEntry }): ReactElement {
  return (
    <>
      <KindIcon kind={entry.kind} cycleKind={entry.cycleKind} />
      <span>
        <small>#{entry.num}</small> {entry.title}
      </span>
    </>
  )
}

/** Not a tab stop: the keyboard reaches a day's cards through its detail. */
export function Chip({ entry, today }: { entry: CalendarEntry; today: string }): ReactElement {
  const { kind } = entry
  const { setNodeRef, listeners, isDragging } = useDraggable({
    id: keyOf(entry),
    data: entry,
    disabled: kind === 'shipped',
  })
  return (
    <button
      ref={setNodeRef}
      type="button"
      className={classes(styles.chip, isDragging && styles.lifted)}
      data-kind={kind === 'due' && entry.day < today ? 'overdue' : kind}
      title={entry.title}
      tabIndex={-1}
      onClick={() => openCard(String(entry.num))}
      {...listeners}
    >
      <ChipFace entry={entry} />
    </button>
  )
}
