import type { Card } from './model.ts'

export const joinNotes = (parts: string[]): string => parts.filter(Boolean).join('\n\n')

/** The notes as a text and what was appended to it, by id. Once somebody has rewritten them, they are all text. */
export function splitNotes(card: Card): { base: string; added: Map<string, string> } {
  const whole = { base: card.notes, added: new Map<string, string>() }
  if (card.appended.length === 0) return whole
  const texts = new Map(card.history.map(({ id, text }) => [id, text]))
  const added = new Map(card.appended.map((id) => [id, texts.get(id) ?? '']))
  const tail = joinNotes([...added.values()])
  const base = card.notes.slice(0, Math.max(0, card.notes.length - tail.length - '\n\n'.length))
  return joinNotes([base, tail]) === card.notes ? { base, added } : whole
}
