import type { Changes } from './draft.ts'

const DEPTH = 100

export type Direction = 'undo' | 'redo'

/** One person's own writes to one board, for as long as the app or server runs. */
export class UndoStack {
  private readonly steps: Record<Direction, Changes[]> = { undo: [], redo: [] }

  record(changes: Changes): void {
    if (this.push('undo', changes)) this.steps.redo = []
  }

  push(direction: Direction, changes: Changes): boolean {
    if (changes.cards.length === 0 && !changes.layout) return false
    this.steps[direction] = [...this.steps[direction], changes].slice(-DEPTH)
    return true
  }

  pop(direction: Direction): Changes | undefined {
    return this.steps[direction].pop()
  }
}
