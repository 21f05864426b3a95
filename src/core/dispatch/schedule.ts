import { columnOf, isFinished } from '../board/columns.ts'
import type { Card, Claim } from '../board/model.ts'
import { hasRoom, readyCards } from '../board/planning.ts'
import type { BoardReader } from '../board/reader.ts'
import { lapsedParts } from './brief.ts'
import type { DispatchClient, DispatchSettings, Hold, Job, Quota, Spent, Wait } from './model.ts'
import { isQuiet } from './quiet-hours.ts'
import { isDaySpent, isPaused, spentToday } from './quota.ts'

export interface Situation {
  reader: BoardReader
  settings: DispatchSettings
  jobs: Job[]
  quota: Quota[]
  spent: Spent
  /** Clients that were looked for and not found. */
  missing: DispatchClient[]
  now: string
  isHolderLive(claim: Claim): boolean
}

export interface Place {
  job: Job
  card: Card
  wait: Wait | null
  /** The client that would take it now. */
  client: DispatchClient | undefined
}

function isInReview({ reader }: Situation, job: Job): boolean {
  const card = reader.liveCard(job.cardId)
  return (
    job.state === 'review' && card !== undefined && !card.deletedAt && columnOf(reader.board, card).kind === 'review'
  )
}

export function holdOf(situation: Situation): Hold | null {
  const { settings, jobs, spent, now } = situation
  const running = jobs.filter(({ state }) => state === 'running').length
  if (!settings.enabled) return 'off'
  if (isQuiet(settings.quietHours, new Date(now))) return 'quiet-hours'
  if (isDaySpent(settings, spentToday(spent, now))) return 'day-budget'
  if (running >= settings.concurrency) return 'concurrency'
  // A live run is on its way to Review, so it has a place there already.
  return running + jobs.filter((job) => isInReview(situation, job)).length >= settings.reviewCap ? 'review-full' : null
}

/** Of a card that was dispatched, the dispatcher's record counts: its column can be forged. */
function isMet(situation: Situation, prerequisiteId: string, job: Job | undefined): boolean {
  const { reader, settings } = situation
  const card = reader.liveCard(prerequisiteId)
  const isOver = !card || isFinished(reader.board, card)
  if (job?.state === 'review') return settings.chains === 'checks' && (isOver || isInReview(situation, job))
  return job?.state !== 'running' && isOver
}

export const permittedClients = (job: Job, settings: DispatchSettings): DispatchClient[] => [
  ...new Set([job.client ?? settings.client, ...settings.fallbacks]),
]

/** The queued cards, best first, each with what it waits for. */
export function lineUp(situation: Situation): Place[] {
  const { reader, settings, jobs, quota, missing, now, isHolderLive } = situation
  const { board } = reader
  const jobOf = new Map(jobs.map((job) => [job.cardId, job]))
  const ready = readyCards(reader, {}, { isHolderLive, isSettled: () => true })
  const ranks = new Map(ready.map(({ id }, rank) => [id, rank]))
  const active = board.columns.find(({ kind }) => kind === 'active')

  const placeOf = (job: Job, card: Card): Place => {
    const installed = permittedClients(job, settings).filter((own) => !missing.includes(own))
    const client = installed.find((own) => !isPaused(own, quota, settings.quotaPercent, now))
    const waits: [Wait, boolean][] = [
      ['lapsed', lapsedParts(board, card, job).length > 0],
      ['prerequisite', !job.brief.after.every(({ id }) => isMet(situation, id, jobOf.get(id)))],
      ['not-ready', !ranks.has(card.id)],
      ['no-client', installed.length === 0],
      ['quota', client === undefined],
      ['wip-limit', active !== undefined && !hasRoom(board, active, card)],
    ]
    return { job, card, client, wait: waits.find(([, applies]) => applies)?.[0] ?? null }
  }
  const rankOf = ({ card }: Place): number => ranks.get(card.id) ?? ready.length + card.num
  return jobs
    .flatMap((job) => {
      const card = job.state === 'queued' ? reader.liveCard(job.cardId) : undefined
      return card && !isFinished(board, card) ? placeOf(job, card) : []
    })
    .sort((a, b) => Number(a.wait !== null) - Number(b.wait !== null) || rankOf(a) - rankOf(b))
}
