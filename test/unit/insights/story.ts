import { requireColumn } from '../../../src/core/board/columns.ts'
import { addCard, type NewCard } from '../../../src/core/board/commands/add.ts'
import { type MoveOptions, moveCard } from '../../../src/core/board/commands/move.ts'
import { revert } from '../../../src/core/board/commands/revert.ts'
import { newBoard } from '../../../src/core/board/create.ts'
import { Draft } from '../../../src/core/board/draft.ts'
import type { Actor } from '../../../src/core/board/model.ts'
import { BoardReader } from '../../../src/core/board/reader.ts'
import { type Direction, UndoStack } from '../../../src/core/board/undo-stack.ts'

const NO_ARCHIVE = { read: () => [], mayName: () => false }

/** A board in memory that the real commands change at chosen times, written as `2026-03-10T09:00` in UTC. */
export class Story {
  readonly board = newBoard('board', 'shop', '2026-01-01T00:00:00.000Z')
  private readonly undoStack = new UndoStack()
  private ids = 0

  get reader() {
    return new BoardReader(this.board, NO_ARCHIVE)
  }

  private apply(time: string, command: (draft: Draft) => unknown, actor: Actor = { by: 'person' }) {
    const now = new Date(`${time}Z`).toISOString()
    const circumstances = { now, actor, machine: 'here', newId: () => `id${this.ids++}`, isSessionLive: () => false }
    const draft = new Draft(this.board, NO_ARCHIVE, circumstances)
    command(draft)
    return draft.finish()
  }

  at(time: string, command: (draft: Draft) => unknown, actor?: Actor) {
    this.undoStack.record(this.apply(time, command, actor))
    return this
  }

  add(time: string, title: string, fields: Partial<NewCard> = {}) {
    return this.at(time, (draft) => addCard(draft, { title, urgent: false, ...fields }))
  }

  move(time: string, num: number, column: string, options: MoveOptions = {}, actor?: Actor) {
    const to = requireColumn(this.board, column)
    return this.at(time, (draft) => moveCard(draft, draft.edit(`${num}`), to, { force: true, ...options }), actor)
  }

  reverse(time: string, direction: Direction) {
    const step = this.undoStack.pop(direction)
    if (!step) throw new Error(`Nothing to ${direction}`)
    this.undoStack.push(
      direction === 'undo' ? 'redo' : 'undo',
      this.apply(time, (draft) => revert(draft, step)),
    )
    return this
  }

  /** A card as an import brings it: started and, with `doneAt`, finished elsewhere. */
  imported(time: string, createdAt: string, doneAt: string | null) {
    const column = doneAt ? 'done' : 'inprogress'
    const bring = (draft: Draft) => {
      const card = draft.insert({ title: 'Old', column, createdAt, doneAt, source: { format: 'other', id: '1' } })
      draft.log(card, { at: createdAt, type: 'created', to: 'inprogress' })
      if (doneAt) draft.log(card, { at: doneAt, type: 'moved', from: 'inprogress', to: 'done' })
    }
    return this.at(time, bring, { by: 'import' })
  }
}
