import fs from 'node:fs'
import type { Claim } from '../../core/board/model.ts'
import type { Session } from '../../core/board/session.ts'
import { isSessionLive, readSession, sessionFile } from '../agents/session-store.ts'
import type { BoardLocation } from '../projects/location.ts'
import { checksumOf } from '../storage/sealed-json.ts'

export const REMOTE_PREFIX = 'remote-holder-'

/** The key of a holder on another machine among the sessions. It names the claim, since two machines may each have a claimant of one name. */
export const remoteHolderKey = ({ session, at }: Claim): string =>
  `${REMOTE_PREFIX}${checksumOf(session)}-${Date.parse(at)}`

export function remoteHolderOf(location: BoardLocation, claim: Claim): Session | undefined {
  const key = remoteHolderKey(claim)
  // Most claims are local, and asking is far cheaper than failing to read.
  return fs.existsSync(sessionFile(location, key, 'json')) ? readSession(location, key) : undefined
}

/** When a local claim runs out unless it is renewed, in epoch milliseconds. */
export function holderLeaseEnd(location: BoardLocation, claim: Claim): number {
  const activeAt = readSession(location, claim.session)?.activeAt ?? claim.at
  return Math.max(Date.parse(claim.at), Date.parse(activeAt)) + claim.leaseMinutes * 60_000
}

/**
 * A holder whose process is known lives as long as that does, however silent. One on another machine lives until a
 * sync finds its lease over. Any other lives while it renews its lease.
 */
export function isHolderLive(location: BoardLocation, claim: Claim): boolean {
  const remote = remoteHolderOf(location, claim)
  if (remote) return remote.state !== 'ended'
  const session = readSession(location, claim.session)
  if (session && (session.pid !== null || session.state === 'ended')) return isSessionLive(location, session.id)
  return Date.now() < holderLeaseEnd(location, claim)
}
