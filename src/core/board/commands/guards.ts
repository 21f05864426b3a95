import { Problem } from '../../problem.ts'
import { counted, shorten } from '../../text.ts'
import { isClaimant } from '../claimant.ts'
import { type Draft, isAgent } from '../draft.ts'
import type { Card, Column } from '../model.ts'
import { criteriaOf, hasRoom, waitingFor } from '../planning.ts'
import { activeCardOf } from '../session.ts'
import { openLeavesOf } from '../subtask-tree.ts'
import { isPhase, listsSeveralJobs } from '../suggestions.ts'

const NAMED_SUBTASKS = 5

export function guardFinish(draft: Draft, card: Card): void {
  guardSubtasks(card)
  const unmet = criteriaOf(draft.board, card).flatMap(({ done, text }, index) =>
    done ? [] : [{ position: index + 1, text }],
  )
  if (unmet.length === 0) return
  const list = unmet.slice(0, NAMED_SUBTASKS).map(({ position, text }) => `${position} "${shorten(text, 60)}"`)
  throw new Problem('refused', `#${card.num} has acceptance criteria that are not ticked: ${list.join(', ')}.`, {
    reason: 'unmet-criteria',
    params: { num: card.num, count: unmet.length },
    fix: `Tick those that are met (pb update ${card.num} --tick-criterion ${unmet.map(({ position }) => position)}), or ship it as it is with --force`,
  })
}

function guardSubtasks(card: Card): void {
  // A subagent that was killed never reports its end, and that is no work left to do.
  const open = openLeavesOf(card).filter(({ subtask }) => subtask.kind !== 'subagent')
  if (open.length === 0) return
  const named = open.slice(0, NAMED_SUBTASKS).map(({ label, subtask }) => `${label} "${shorten(subtask.text, 60)}"`)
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
  const waits = waitingFor(draft, card)
    .map(({ num }) => `#${num}`)
    .join(', ')
  if (waits) {
    throw new Problem('refused', `#${card.num} waits for ${waits}.`, {
      reason: 'waiting',
      params: { num: card.num, cards: waits },
      fix: 'Choose a card that is ready (pb ready), or start it anyway with --force',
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
  // A named claimant is a worker among others in its session, and may hold several cards.
  const held = draft.actor.name ? undefined : activeCardOf(draft.board, sessionId)
  if (!held || held.id === card.id) return
  throw new Problem('refused', `This session already has #${held.num} "${held.title}" in progress.`, {
    reason: 'one-active-card',
    params: { num: held.num },
    fix: `Finish it (pb fly ${held.num} done), put it back (pb fly ${held.num} task), or switch with --force`,
  })
}

/** Expedited work is what a limit makes room for. */
export function guardWipLimit(draft: Draft, card: Card, column: Column): void {
  if (hasRoom(draft.board, column, card)) return
  throw new Problem('refused', `"${column.name}" is at its limit of ${counted(column.wipLimit ?? 0, 'card')}.`, {
    reason: 'wip-limit',
    params: { column: column.name, limit: column.wipLimit ?? 0 },
    fix: `Move one on first (pb list --column ${column.id}), or exceed the limit with --force`,
  })
}

export function lateWrite(card: Card): Problem {
  return new Problem('refused', `Your claim on #${card.num} has ended, and the card is no longer yours to change.`, {
    reason: 'late-write',
    params: { num: card.num },
    fix: `Leave what you know as a comment (pb comment ${card.num} "TEXT"), or start it again: pb fly ${card.num} inprogress`,
  })
}

/** An agent leaves alone a card that another live claimant holds. A person may move any card. */
export function guardOtherHolder(draft: Draft, card: Card): void {
  const { claim } = card
  if (!claim || !draft.actor.session || isClaimant(draft.actor, claim) || !draft.circumstances.isHolderLive(claim))
    return
  throw new Problem(
    'refused',
    `#${card.num} is held by another live session (${claim.client} ${claim.name ?? claim.session}).`,
    {
      reason: 'held-by-another',
      params: { num: card.num },
      fix: 'Choose another card (pb list), or take this one over with --force',
    },
  )
}
