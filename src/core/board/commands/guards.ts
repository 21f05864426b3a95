import { Problem } from '../../problem.ts'
import { type Draft, isAgent } from '../draft.ts'
import type { Card } from '../model.ts'
import { activeCardOf } from '../session.ts'
import { openLeavesOf } from '../subtask-tree.ts'
import { isPhase, listsSeveralJobs } from '../suggestions.ts'

const NAMED_SUBTASKS = 5

export function guardFinish(card: Card): void {
  const open = openLeavesOf(card)
  if (open.length === 0) return
  const named = open.slice(0, NAMED_SUBTASKS).map(({ label, subtask }) => `${label} "${subtask.text.slice(0, 60)}"`)
  const list = [...named, ...(open.length > NAMED_SUBTASKS ? ['…'] : [])].join(', ')
  const labels = open.slice(0, 20).map(({ label }) => label)
  throw new Problem('refused', `#${card.num} has open subtasks: ${list}.`, {
    reason: 'open-subtasks',
    params: { num: card.num, count: open.length },
    fix: `Tick those that are finished (pb subtask done ${card.num} ${labels.join(' ')}), or ship it as it is with --force`,
  })
}

/** The rules for a card's first start. One that comes back from Review or Blocked has passed them already. */
export function guardFirstStart(draft: Draft, card: Card): void {
  if (isPhase(card)) {
    throw new Problem('refused', `#${card.num} is a phase, and a phase is worked through cards of its own.`, {
      reason: 'phase',
      params: { num: card.num },
      fix: `pb add "FIRST STEP" --link ${card.num} --start, or start it anyway with --force`,
    })
  }
  if (isAgent(draft.actor) && card.subtasks.length === 0 && !card.capture && listsSeveralJobs(card.title)) {
    throw new Problem('refused', `The title of #${card.num} lists several jobs, but the card has no subtasks.`, {
      reason: 'several-jobs',
      params: { num: card.num },
      fix: 'Repeat the command with --subtask "STEP" for each job, or with --force',
    })
  }
}

export function guardClaim(draft: Draft, card: Card, sessionId: string): void {
  guardOtherHolder(draft, card)
  const held = activeCardOf(draft.board, sessionId)
  if (!held || held.id === card.id) return
  throw new Problem('refused', `This session already has #${held.num} "${held.title}" in progress.`, {
    reason: 'one-active-card',
    params: { num: held.num },
    fix: `Finish it (pb fly ${held.num} done), put it back (pb fly ${held.num} task), or switch with --force`,
  })
}

/** An agent leaves alone a card that another live session holds. A person may move any card. */
export function guardOtherHolder(draft: Draft, card: Card): void {
  const { claim } = card
  const { session } = draft.actor
  if (!claim || !session || claim.session === session || !draft.circumstances.isSessionLive(claim.session)) return
  throw new Problem('refused', `#${card.num} is held by another live session (${claim.client} ${claim.session}).`, {
    reason: 'held-by-another',
    params: { num: card.num },
    fix: 'Choose another card (pb list), or take this one over with --force',
  })
}
