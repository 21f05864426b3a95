import * as v from 'valibot'
import type { CardSummary } from '../../core/board/card-view.ts'
import type { Pulse, Session } from '../../core/board/session.ts'
import type { ProblemData } from '../../core/problem.ts'
import * as field from '../fields.ts'
import { returning } from '../operation.ts'

export interface ProjectSummary {
  /** The project's folder, which identifies it in requests and events. */
  root: string
  name: string
  status: 'ready' | 'missing' | 'unreadable'
  problem: ProblemData | null
  pulses: Pulse[]
  /** Live sessions, with a card or without. */
  sessions: Session[]
  inReview: CardSummary[]
  blocked: CardSummary[]
  /** Finished in the last two days, newest first; the viewer picks its own "today". */
  shipped: (CardSummary & { doneAt: string })[]
  openCards: number
}

export const projectOperations = {
  'project.list': returning<ProjectSummary[]>()(field.nothing),
  /** Takes a project off the list. Its board stays where it is. */
  'project.forget': returning<null>()(v.strictObject({ root: field.line })),
}
