import { create } from 'zustand'
import type { BoardChanged } from '../../api/events.ts'
import type { BoardHeader } from '../../api/operations/board.ts'
import type { Card, Column } from '../../core/board/model.ts'
import type { Session } from '../../core/board/session.ts'
import { describeProblem, type ProblemData } from '../../core/problem.ts'
import { call } from '../client/call.ts'

export interface BoardState {
  project: string | null
  /** Null until the board has loaded. */
  header: BoardHeader | null
  /** The live file's cards by id, recently deleted ones included. An unchanged card keeps its identity. */
  cards: ReadonlyMap<string, Card>
  /** Live sessions. */
  sessions: Session[]
  problem: ProblemData | null
}

const NO_BOARD: BoardState = { project: null, header: null, cards: new Map(), sessions: [], problem: null }
const NO_COLUMNS: Column[] = []

/** The open project's board, kept up to date. */
export const useBoard = create<BoardState>(() => NO_BOARD)

export const useColumns = (): Column[] => useBoard(({ header }) => header?.columns ?? NO_COLUMNS)

/** The changes that have arrived while the board is being read; undefined when it is not. */
let backlog: BoardChanged[] | undefined

export async function loadBoard(project: string | null = useBoard.getState().project): Promise<void> {
  if (project !== useBoard.getState().project) useBoard.setState({ ...NO_BOARD, project })
  backlog = undefined
  if (project === null) return
  const arrived: BoardChanged[] = []
  backlog = arrived
  const loaded = await call('board.get', {}, project).then(
    ({ header, cards, sessions }) => ({
      header,
      cards: new Map(cards.map((card) => [card.id, card])),
      sessions,
      problem: null,
    }),
    (error) => ({ problem: describeProblem(error) }),
  )
  if (backlog !== arrived) return
  backlog = undefined
  useBoard.setState(loaded)
  for (const change of arrived) applyBoardChange(change)
}

export function applyBoardChange(change: BoardChanged): void {
  const { project, header, cards, problem } = useBoard.getState()
  if (change.project !== project) return
  if (backlog) backlog.push(change)
  else if (problem || header?.id !== change.header.id || change.fromRev > header.rev) void loadBoard()
  else if (change.header.rev >= header.rev) {
    const next = new Map(cards)
    for (const card of change.cards) next.set(card.id, card)
    for (const id of change.archived) next.delete(id)
    useBoard.setState({ header: change.header, cards: next })
  }
}
