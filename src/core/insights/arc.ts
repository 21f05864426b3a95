import type { Board, Card, CycleKind, HistoryEvent, Writeup } from '../board/model.ts'
import { kindOfColumn, type Step, stepsOf } from './journey.ts'

type Story = Pick<Card, 'column' | 'history' | 'cycle' | 'cycleKind' | 'writeups' | 'doneAt'>

/** One ship cycle, as the card's timeline tells it. */
export interface Chapter {
  cycle: number
  kind: CycleKind
  /** What brought the card back. */
  reason: string
  shippedAt: string | null
  writeup: Writeup | undefined
  events: HistoryEvent[]
}

/** Every cycle of a card, oldest first, also those of which an import brought no history. */
export function chaptersOf(board: Pick<Board, 'columns'>, card: Story): Chapter[] {
  const chapters = Array.from({ length: card.cycle }, (_, index): Chapter => {
    const writeup = card.writeups.find(({ cycle }) => cycle === index + 1)
    const kind =
      index + 1 === card.cycle ? card.cycleKind : (writeup?.kind ?? (index === 0 ? 'initial' : 'improvement'))
    return { cycle: index + 1, kind, reason: '', shippedAt: null, writeup, events: [] }
  })
  const standing = new Set<HistoryEvent>(stepsOf(card))
  let current = chapters[0] as Chapter
  for (const event of card.history) {
    const step = standing.has(event) ? (event as Step) : undefined
    const next = chapters[current.cycle]
    const wasWrittenUp = current.writeup !== undefined && current.writeup.at <= event.at
    if (next && step?.type === 'reopened' && (current.shippedAt || wasWrittenUp)) {
      current = Object.assign(next, { kind: step.cycle ?? next.kind, reason: step.text ?? '' })
    }
    if (step) current.shippedAt = kindOfColumn(board, step.to) === 'done' ? (current.shippedAt ?? step.at) : null
    current.events.push(event)
  }
  return chapters.map((chapter) => (chapter.cycle === card.cycle ? { ...chapter, shippedAt: card.doneAt } : chapter))
}
