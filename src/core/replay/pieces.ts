import { sharedSubjects, wordingOf } from '../agents/prompt-words.ts'
import { promptKind } from '../agents/prompts.ts'
import type { Card } from '../board/model.ts'
import type { BoardReader } from '../board/reader.ts'
import { isTidying, reportsBug } from './complaints.ts'
import { coverageOf, isUntouched } from './coverage.ts'
import type { Stretch } from './stretches.ts'

/** One card's worth of work: its first cycle, and one more for each time that it came back as a bug. */
export interface Piece {
  cycles: Stretch[][]
  /** The card that tells of it already. */
  card: Card | undefined
}

export const firstOf = ({ cycles }: Piece): Stretch => cycles[0]?.[0] as Stretch
export const lastOf = ({ cycles }: Piece): Stretch => cycles.at(-1)?.at(-1) as Stretch

/** Only a card that this piece can rebuild whole may be added to: an earlier replay may have seen more of it. */
const isOpen = (piece: Piece): boolean =>
  !piece.card || (isUntouched(piece.card) && !piece.card.deletedAt && piece.card.source?.key === firstOf(piece).key)

/** How a stretch belongs to earlier work on the same files, if it does. */
function relation(stretch: Stretch, piece: Piece): 'bug' | 'sequel' | undefined {
  const [words = ''] = stretch.prompts
  const last = lastOf(piece)
  const isSameSession = stretch.worker !== null && stretch.worker.session === last.worker?.session
  const isFollowUp = stretch.worker !== null && promptKind(words) === 'follow-up'
  const shared = sharedSubjects(words, firstOf(piece).prompts.join('\n'))
  const isAboutIt = isFollowUp || shared > 0 || (isSameSession && wordingOf(words).refersBack)
  const wasDone = last.doneAt !== null && last.doneAt <= stretch.start
  if (reportsBug(words) && isAboutIt) return wasDone ? 'bug' : 'sequel'
  if (stretch.worker === null) return isTidying(words) || shared === 1 ? 'sequel' : undefined
  return !wasDone && (isFollowUp || shared >= 0.5) ? 'sequel' : undefined
}

/** Joins stretches, oldest first, into pieces of work, and finds those that the board has. */
export function piecesOf(stretches: Stretch[], reader: BoardReader, now: string): Piece[] {
  const cardOf = coverageOf(reader, stretches[0]?.start ?? now, now)
  const pieces: Piece[] = []
  const byCard = new Map<Card, Piece>()
  const byFile = new Map<string, Piece[]>()
  for (const stretch of stretches) {
    const card = cardOf(stretch)
    const neighbours = card ? [] : stretch.files.flatMap((file) => byFile.get(file) ?? [])
    const latestFirst = [...new Set(neighbours)].sort((a, b) => Number(lastOf(a).start < lastOf(b).start) - 0.5)
    let piece = card ? byCard.get(card) : latestFirst.find((other) => isOpen(other) && relation(stretch, other))
    if (!piece) {
      piece = { cycles: [[stretch]], card }
      pieces.push(piece)
    } else if (relation(stretch, piece) === 'bug') piece.cycles.push([stretch])
    else piece.cycles.at(-1)?.push(stretch)
    if (card) byCard.set(card, piece)
    // The last few are enough: a file that every job touches says nothing about which one is meant.
    for (const file of stretch.files) byFile.set(file, [...(byFile.get(file) ?? []).slice(-2), piece])
  }
  return pieces
}
