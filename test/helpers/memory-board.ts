import { archiveOldCards } from '../../src/core/board/archiving.ts'
import { requireColumn } from '../../src/core/board/columns.ts'
import { addCard, type NewCard } from '../../src/core/board/commands/add.ts'
import { type MoveOptions, moveCard } from '../../src/core/board/commands/move.ts'
import { newBoard } from '../../src/core/board/create.ts'
import { type Changes, Draft } from '../../src/core/board/draft.ts'
import type { Actor, Card } from '../../src/core/board/model.ts'
import { BoardReader } from '../../src/core/board/reader.ts'

export const PERSON: Actor = { by: 'person' }
export const agent = (session: string): Actor => ({ by: 'claude', session })

/** A board without files, for the pure rules. Its clock advances a minute with each command. */
export class MemoryBoard {
  time = Date.parse('2027-01-01T09:00:00Z')
  board = newBoard('board', 'Shop', new Date(this.time).toISOString())
  shards = new Map<string, Card[]>()
  deadSessions = new Set<string>()
  changes: Changes = { cards: [], layout: null }
  private ids = 0
  private archive = { read: (name: string) => structuredClone(this.shards.get(name) ?? []), mayName: () => true }

  constructor(private idPrefix = 'id') {}

  get reader() {
    return new BoardReader(this.board, this.archive)
  }

  run<Result>(command: (draft: Draft) => Result, actor = PERSON) {
    this.time += 60_000
    const draft = new Draft(structuredClone(this.board), this.archive, {
      now: new Date(this.time).toISOString(),
      actor,
      machine: 'laptop',
      newId: () => `${this.idPrefix}${++this.ids}`,
      isHolderLive: ({ session }) => !this.deadSessions.has(session),
    })
    const result = command(draft)
    this.changes = structuredClone(draft.finish())
    for (const [name, cards] of archiveOldCards(draft.board, this.archive)) this.shards.set(name, cards)
    this.board = draft.board
    return result
  }

  add(title: string, input: Partial<NewCard> = {}, actor = PERSON) {
    return this.run((draft) => addCard(draft, { title, ...input }), actor).card
  }

  edit(num: number, command: (draft: Draft, card: Card) => unknown, actor = PERSON) {
    this.run((draft) => command(draft, draft.edit(String(num))), actor)
    return this.card(num)
  }

  move(num: number, column: string, options: MoveOptions = {}, actor = PERSON) {
    return this.edit(num, (draft, card) => moveCard(draft, card, requireColumn(draft.board, column), options), actor)
  }

  card(num: number) {
    return this.reader.require(String(num))
  }
}
