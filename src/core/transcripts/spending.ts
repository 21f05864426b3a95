import { columnOf } from '../board/columns.ts'
import type { Board, Card, HistoryEvent } from '../board/model.ts'
import type { Tokens } from './records.ts'

/** One message of a model. */
export interface Usage {
  session: string
  at: string
  model: string
  tokens: Tokens
}

/** A time in which one session worked on a card. */
export interface Period {
  session: string
  from: string
  to: string
}

export interface Spending extends Tokens {
  total: number
  messages: number
  sessions: number
}

const ENDS_A_PERIOD: HistoryEvent['type'][] = ['moved', 'reopened', 'claimed', 'released', 'deleted']

/** When sessions held the card. A replayed card's history is written so that these are its turns. */
export function periodsOf(board: Pick<Board, 'columns'>, card: Card, now: string): Period[] {
  const periods: Period[] = []
  let open: Period | undefined
  for (const { type, to, at, session } of card.history) {
    if (open && ENDS_A_PERIOD.includes(type)) {
      open.to = at
      open = undefined
    }
    const starts = type === 'claimed' || (to !== undefined && columnOf(board, { column: to }).kind === 'active')
    if (!starts || !session || open) continue
    open = { session, from: at, to: now }
    periods.push(open)
  }
  // An undo or an outside edit can take a claim away without an event that says so.
  if (open && card.claim?.session !== open.session) open.to = card.updatedAt
  return periods
}

export function spendingIn(periods: Period[], usage: Usage[]): Spending {
  const spent = usage.filter(({ session, at }) =>
    periods.some((period) => period.session === session && period.from <= at && at <= period.to),
  )
  const sum = (part: keyof Tokens): number => spent.reduce((total, { tokens }) => total + tokens[part], 0)
  const parts = {
    input: sum('input'),
    output: sum('output'),
    cacheRead: sum('cacheRead'),
    cacheWrite: sum('cacheWrite'),
  }
  return {
    ...parts,
    total: parts.input + parts.output + parts.cacheRead + parts.cacheWrite,
    messages: spent.length,
    sessions: new Set(spent.map(({ session }) => session)).size,
  }
}
