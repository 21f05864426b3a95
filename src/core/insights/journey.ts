import { columnOf } from '../board/columns.ts'
import type { Board, Card, ColumnKind, CycleKind, HistoryEvent } from '../board/model.ts'

type Columns = Pick<Board, 'columns'>
type Traveller = Pick<Card, 'column' | 'history' | 'doneAt' | 'cycle' | 'cycleKind'>

export type Step = HistoryEvent & { to: string }

export interface Ship {
  at: string
  cycle: number
  kind: CycleKind
  /** When work on this cycle began. Null for a card that went to Done without being started. */
  start: Step | null
  /** Null where the history does not tell of the move. */
  arrival: Step | null
  /** The step that took the card out of Done again. */
  comeback: Step | null
}

/** A card's changes of column, oldest first, without those that were undone. */
export function stepsOf(card: Pick<Card, 'history'>): Step[] {
  const steps: Step[] = []
  let undone: Step[] = []
  for (const step of card.history.filter((event): event is Step => event.to !== undefined)) {
    if (step.type !== 'undone') {
      steps.push(step)
      undone = []
    }
    // A redo is logged as the undoing of an undo.
    else if (undone.at(-1)?.to === step.to) steps.push(undone.pop() as Step)
    else if (steps.at(-1)?.from === step.to) undone.push(steps.pop() as Step)
    else steps.push(step)
  }
  return steps
}

export const kindOfColumn = (board: Columns, column: string): ColumnKind => columnOf(board, { column }).kind

/** Each time that a card reached Done, oldest first. One that was discarded from there does not count. */
export function shipsOf(board: Columns, card: Traveller): Ship[] {
  const ships: Ship[] = []
  let start: Step | null = null
  let arrival: Step | null = null
  let cycle = 1
  let kind: CycleKind = 'initial'
  for (const step of stepsOf(card)) {
    const entered = kindOfColumn(board, step.to)
    if (step.type === 'reopened' && arrival) {
      ships.push({ at: arrival.at, cycle, kind, start, arrival, comeback: step })
      start = null
      cycle += 1
      kind = step.cycle ?? 'improvement'
    }
    arrival = entered === 'done' ? (arrival ?? step) : null
    if (entered === 'active') start ??= step
  }
  if (card.doneAt && kindOfColumn(board, card.column) === 'done') {
    ships.push({ at: card.doneAt, cycle: card.cycle, kind: card.cycleKind, start, arrival, comeback: null })
  }
  return ships
}

/** Whether an import or a replay made the card. */
export const wasBroughtIn = (card: Card): boolean => card.source !== null || card.capture === 'replayed'

/** Whether the step was taken on this board, so that its time is exact. A card that has moved here has a stamp for it. */
export function wasWitnessed(card: Card, step: Step | null): step is Step {
  if (step === null || step.by === 'import' || step.by === 'replay') return false
  return !wasBroughtIn(card) || 'column' in card.changed
}
