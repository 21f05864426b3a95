import type { Board, Card } from '../board/model.ts'
import { criteriaOf } from '../board/planning.ts'
import { flattenSubtasks } from '../board/subtask-tree.ts'
import type { Brief, BriefPart, Job } from './model.ts'

type Settings = Pick<Board, 'settings'>

export function briefOf(board: Settings, card: Card, asides: string[] = []): Brief {
  return {
    title: card.title,
    origin: card.origin,
    notes: card.notes,
    subtasks: flattenSubtasks(card.subtasks).map(({ label, subtask: { text, done } }) => ({ label, text, done })),
    criteria: criteriaOf(board, card).map(({ text }) => text),
    comments: card.comments.filter(({ id }) => !asides.includes(id)).map(({ author, text }) => ({ author, text })),
    checks: [...card.checks],
    after: card.links.filter(({ type }) => type === 'depends-on').map(({ id, num }) => ({ id, num })),
  }
}

/** Ticking a subtask, renumbering a prerequisite, or the order that a merge leaves a set in, changes no terms. */
const termsOf = (brief: Brief): Record<BriefPart, unknown> => ({
  ...brief,
  subtasks: brief.subtasks.map(({ text }) => text),
  criteria: brief.criteria.toSorted(),
  checks: brief.checks.toSorted(),
  after: brief.after.map(({ id }) => id).sort(),
})

export function changedParts(approved: Brief, current: Brief): BriefPart[] {
  const [before, after] = [termsOf(approved), termsOf(current)]
  return (Object.keys(before) as BriefPart[]).filter(
    (part) => JSON.stringify(before[part]) !== JSON.stringify(after[part]),
  )
}

/** Decided by content alone, since whoever can write the board can also sign a change as the person. */
export const lapsedParts = (board: Settings, card: Card, job: Job): BriefPart[] =>
  changedParts(job.brief, briefOf(board, card, job.asides))
