import type { Draft } from '../draft.ts'
import type { Card, Commit, Review } from '../model.ts'
import { addSubtasks } from './subtasks.ts'
import { withItems } from './texts.ts'

export function recordReview(draft: Draft, card: Card, review: Omit<Review, 'id'>): void {
  card.reviews.push({ id: draft.circumstances.newId(), ...review })
  card.tags = withItems(card.tags, ['reviewed'])
  const text = `Review: ${review.skill}${review.effort && ` (${review.effort})`}`
  addSubtasks(draft, card, [text], { kind: 'review', done: true, quiet: true })
  draft.log(card, { type: 'reviewed', text: review.skill })
}

/** Either sha may be abbreviated. */
export const isSameCommit = (a: string, b: string): boolean => a.startsWith(b) || b.startsWith(a)

export function recordCommit(draft: Draft, card: Card, commit: Commit): void {
  if (card.commits.some(({ sha }) => isSameCommit(sha, commit.sha))) return
  card.commits.push(commit)
  draft.log(card, { type: 'committed', text: `${commit.sha.slice(0, 7)} ${commit.subject}` })
}
