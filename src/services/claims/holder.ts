import type { Claim } from '../../core/board/model.ts'
import { isSessionLive, readSession } from '../agents/session-store.ts'
import type { BoardLocation } from '../projects/location.ts'

/** A holder whose process is known lives as long as that does, however silent. Any other lives while it renews its lease. */
export function isHolderLive(location: BoardLocation, claim: Claim): boolean {
  const session = readSession(location, claim.session)
  if (session && (session.pid !== null || session.state === 'ended')) return isSessionLive(location, session.id)
  const renewedAt = Math.max(Date.parse(claim.at), session ? Date.parse(session.activeAt) : 0)
  return Date.now() < renewedAt + claim.leaseMinutes * 60_000
}
