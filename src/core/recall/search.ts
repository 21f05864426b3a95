import { localDay } from '../dates.ts'
import type { RecallAnswer, RecallHit } from './answer.ts'
import { finderFor, rescore } from './closeness.ts'
import type { Document } from './documents.ts'
import { type Indexed, matchConcepts } from './matching.ts'
import { passageOf } from './passage.ts'
import type { Period } from './periods.ts'
import { parseQuestion } from './question.ts'
import { momentTerm, positionIn } from './segment.ts'

/** How many documents of each kind the second stage reads, besides one for each hit that is wanted. */
const CANDIDATES = 10
/** A time is a strong preference and no filter, since people misremember when things were. */
const IN_PERIOD = 3
const DISCARDED = 0.85
/** Above any score that words can give. */
const NAMED = 1e4
const HITS_PER_SESSION = 2
/** The length of the passages by rank. The last holds for all further ones. */
const PASSAGE_ROOMS = [320, 200, 140]

/** One indexed group of documents. */
export interface Shelf extends Indexed {
  kind: RecallHit['kind']
  project?: RecallHit['project']
  document(position: number): Document
}

interface Candidate {
  shelf: Shelf
  position: number
  score: number
  boost: number
}

const minutesOf = ({ shelf, position }: Candidate): number => shelf.segment.minutes(position)
const bestFirst = (a: Candidate, b: Candidate): number =>
  b.score * b.boost - a.score * a.boost || minutesOf(b) - minutesOf(a) || b.position - a.position

function positionsWithin({ segment }: Shelf, { start, end }: Period): Set<number> {
  const postings = segment.postingsBetween(momentTerm(start.toISOString()), momentTerm(end.toISOString()))
  return new Set(Array.from(postings, positionIn))
}

/** Keeps the best `count` of what it is offered, without sorting all of it. */
class Shortlist {
  private readonly count: number
  private kept: Candidate[] = []
  private floor = 0

  constructor(count: number) {
    this.count = count
  }

  offer(shelf: Shelf, position: number, score: number, boost: number): void {
    if (score === 0 || score * boost < this.floor) return
    if (this.kept.push({ shelf, position, score, boost }) < 4 * this.count) return
    const last = this.best().at(-1) as Candidate
    this.floor = last.score * last.boost
  }

  best(): Candidate[] {
    this.kept = this.kept.sort(bestFirst).slice(0, this.count)
    return this.kept
  }
}

/** A fork repeats its original's messages, and one long session must not fill the answer. */
function withoutEchoes<Item extends { document: Document }>(ranked: Item[]): Item[] {
  const seen = new Set<string>()
  const sessions = new Map<string, number>()
  return ranked.filter(({ document: { id, subject } }) => {
    if (subject.kind !== 'chat') return true
    const count = sessions.get(subject.session) ?? 0
    if (seen.has(id) || count === HITS_PER_SESSION) return false
    seen.add(id)
    sessions.set(subject.session, count + 1)
    return true
  })
}

export function search(text: string, shelves: Shelf[], limit: number, now: Date): Omit<RecallAnswer, 'skipped'> {
  const { concepts, names, periods } = parseQuestion(text, now)
  const { scores, meanings } = matchConcepts(concepts, shelves)
  const scoresOf = (index: number): Float32Array => scores[index] as Float32Array
  const isOnlyTime = concepts.length === 0 && periods.length > 0
  const hasMatchWithin = (period: Period): boolean =>
    shelves.some((shelf, index) => [...positionsWithin(shelf, period)].some((at) => isOnlyTime || scoresOf(index)[at]))
  const period = periods.find(hasMatchWithin) ?? periods[0]

  const shortlists = {
    card: new Shortlist(limit + CANDIDATES),
    chat: new Shortlist(limit + CANDIDATES),
    memory: new Shortlist(limit),
  }
  for (const [index, shelf] of shelves.entries()) {
    const own = scoresOf(index)
    const within = period && positionsWithin(shelf, period)
    if (isOnlyTime) for (const position of within ?? []) own[position] = 1
    for (const name of names) for (const posting of shelf.segment.postingsOf(name)) own[positionIn(posting)] = NAMED
    for (let position = 0; position < own.length; position++) {
      shortlists[shelf.kind].offer(shelf, position, own[position] as number, within?.has(position) ? IN_PERIOD : 1)
    }
  }

  const find = finderFor(meanings)
  const read = Object.values(shortlists)
    .flatMap((shortlist) => shortlist.best())
    .map((candidate) => {
      const document = candidate.shelf.document(candidate.position)
      const score = rescore(candidate.score, document, find) * (document.isDiscarded ? DISCARDED : 1)
      return { ...candidate, score, document }
    })
  const ranked = withoutEchoes(read.sort(bestFirst))
  const chosen = ranked.slice(0, limit)
  // A message has no title to score with, yet whoever asks for chats wants to see the best one.
  const bestChat = ranked.find(({ shelf }) => shelf.kind === 'chat')
  if (bestChat && limit > 1 && !chosen.includes(bestChat)) chosen[limit - 1] = bestChat

  const hits = chosen.map(({ document, shelf: { project } }, rank) => ({
    ...document.subject,
    day: localDay(document.at),
    passage: passageOf(document, find, PASSAGE_ROOMS[Math.min(rank, PASSAGE_ROOMS.length - 1)] as number),
    ...(project && { project }),
  }))
  return { hits, period: period ? { from: localDay(period.start), to: localDay(period.end.getTime() - 1) } : null }
}
