import { Problem } from '../../problem.ts'
import { columnOf, firstColumnOfKind, isClosedKind } from '../columns.ts'
import type { Draft } from '../draft.ts'
import type { Card, Column, ColumnKind, CycleKind } from '../model.ts'
import { criteriaOf } from '../planning.ts'
import { openLeavesOf } from '../subtask-tree.ts'
import { claim } from './claims.ts'
import { guardFinish, guardFirstStart, guardOtherHolder, guardWipLimit } from './guards.ts'
import { place } from './order.ts'
import { addSubtasks, tickSubtasks } from './subtasks.ts'
import { appendNote, setWriteup, withItems } from './texts.ts'

export interface Comeback {
  as: Exclude<CycleKind, 'initial'>
  text?: string | undefined
}

export interface MoveOptions {
  /** The card to land above, or null for the bottom. By default, the top. */
  before?: Card | null | undefined
  comeback?: Comeback | undefined
  subtasks?: string[] | undefined
  tick?: string[] | undefined
  note?: string | undefined
  writeup?: string | undefined
  via?: string | undefined
  force?: boolean | undefined
}

const NOT_YET_STARTED: ColumnKind[] = ['intake', 'backlog', 'urgent', 'todo']

/** A new cycle gets a write-up of its own, so the earlier ones stay. */
function beginCycle(card: Card, kind: CycleKind, wasDone: boolean): void {
  const wasWrittenUp = card.writeups.some((writeup) => writeup.cycle === card.cycle && !writeup.draft)
  if (!wasDone && !wasWrittenUp) return
  card.cycle += 1
  card.cycleKind = kind
}

function addComebackWork(draft: Draft, card: Card, { as, text }: Comeback, force: boolean): void {
  if (as === 'improvement') {
    addSubtasks(draft, card, [text ?? 'Improve'], { kind: 'improvement', quiet: true })
    return
  }
  if (!force && openLeavesOf(card).some(({ subtask }) => subtask.kind === 'fix')) {
    throw new Problem('refused', `#${card.num} is already open as a bug.`, {
      reason: 'already-a-bug',
      params: { num: card.num },
      fix: `pb subtask add ${card.num} "WHAT ELSE IS WRONG"`,
    })
  }
  card.tags = withItems(card.tags, ['bug'])
  addSubtasks(draft, card, [text ? `Fix: ${text}` : 'Fix the bug'], { kind: 'fix', quiet: true })
}

function arrive(draft: Draft, card: Card, from: Column, to: Column): void {
  card.column = to.id
  if (to.kind !== 'done') card.doneAt = null
  else if (from.kind !== 'done') {
    card.doneAt = draft.now
    for (const writeup of card.writeups) writeup.draft = false
    // The tag told of an open bug, unless a bug is what the card was about from the start.
    if (card.subtasks.some(({ kind }) => kind === 'fix')) card.tags = withItems(card.tags, [], ['bug'])
  }
}

/** The one way that a card changes column, with its guards, claim, cycle and history. `card` comes from `draft.edit`. */
export function moveCard(draft: Draft, card: Card, to: Column, options: MoveOptions = {}): void {
  const { comeback, via, force = false } = options
  const from = columnOf(draft.board, card)
  const held = card.claim
  const returns = comeback !== undefined || (from.kind === 'done' && !isClosedKind(to.kind))
  if (!force) guardOtherHolder(draft, card)

  if (returns) beginCycle(card, comeback?.as ?? 'improvement', from.kind === 'done')
  if (comeback) addComebackWork(draft, card, comeback, force)
  if (options.subtasks) addSubtasks(draft, card, options.subtasks)
  if (options.tick) tickSubtasks(draft, card, options.tick, true)
  if (options.note) appendNote(draft, card, options.note)
  if (options.writeup !== undefined) setWriteup(draft, card, options.writeup)

  if (!force && to.kind === 'done' && from.kind !== 'done') guardFinish(draft, card)
  if (!force && to.kind === 'active' && !comeback && NOT_YET_STARTED.includes(from.kind)) guardFirstStart(draft, card)
  if (!force && from.id !== to.id) guardWipLimit(draft, card, to)
  if (to.kind === 'active') card.criteria = criteriaOf(draft.board, card)
  if (to.kind === 'active') claim(draft, card, force)
  else card.claim = null

  const trip = { from: from.id, to: to.id, ...(via && { via }) }
  const reason = comeback && { cycle: comeback.as, ...(comeback.text && { text: comeback.text }) }
  if (returns) draft.log(card, { type: 'reopened', ...trip, cycle: 'improvement', ...reason })
  else if (from.id !== to.id) draft.log(card, { type: 'moved', ...trip })
  else if (card.claim && card.claim !== held) draft.log(card, { type: 'claimed' })

  arrive(draft, card, from, to)
  if (from.id !== to.id || options.before !== undefined) place(draft, card, options.before)
}

export function reopenCard(draft: Draft, card: Card, comeback: Comeback, force?: boolean): void {
  moveCard(draft, card, firstColumnOfKind(draft.board, 'active'), { comeback, force })
}
