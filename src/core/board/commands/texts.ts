import type { Draft } from '../draft.ts'
import type { Card } from '../model.ts'
import { joinNotes, splitNotes } from '../notes.ts'

/** Sets one cycle's write-up, or removes it when the text is empty. Other cycles keep theirs. */
export function setWriteup(
  draft: Draft,
  card: Card,
  text: string,
  { cycle = card.cycle, isDraft = false }: { cycle?: number | undefined; isDraft?: boolean } = {},
): void {
  const current = card.writeups.find((writeup) => writeup.cycle === cycle)
  if (current?.text === text && current.draft === isDraft) return
  const kind = current?.kind ?? (cycle === 1 ? 'initial' : card.cycleKind)
  const at = current && !current.draft ? current.at : draft.now
  const written = text.trim() ? [{ cycle, kind, text, at, draft: isDraft }] : []
  card.writeups = [...card.writeups.filter((other) => other !== current), ...written].sort((a, b) => a.cycle - b.cycle)
}

export function appendNote(draft: Draft, card: Card, text: string): void {
  const id = draft.circumstances.newId()
  card.appended = [...splitNotes(card).added.keys(), id]
  card.notes = joinNotes([card.notes, text])
  draft.log(card, { type: 'noted', id, text })
}

export function addComment(draft: Draft, card: Card, text: string): void {
  const { by, session } = draft.actor
  card.comments.push({ id: draft.circumstances.newId(), text, at: draft.now, author: by, ...(session && { session }) })
  draft.log(card, { type: 'commented' })
}

/** Tags are lower case and have no leading `#`, so that one tag has one spelling. */
export const normalTag = (tag: string): string =>
  tag
    .trim()
    .replace(/^#(?=.)/, '')
    .toLowerCase()

export function withItems(list: string[], added: string[] = [], removed: string[] = []): string[] {
  return [...new Set([...list, ...added])].filter((item) => !removed.includes(item))
}
