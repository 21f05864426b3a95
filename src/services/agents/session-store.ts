import fs from 'node:fs'
import path from 'node:path'
import type { AgentClient } from '../../core/board/model.ts'
import { isLive, type Session } from '../../core/board/session.ts'
import { DAY_MS } from '../../core/dates.ts'
import type { BoardLocation } from '../projects/location.ts'
import { PRIVATE_FOLDER, writeAtomically } from '../storage/atomic-write.ts'
import { withLock } from '../storage/lock.ts'
import { errorCode, isRunning, unlessMissing } from '../system.ts'

// One small file per session beside the board, where a sandboxed agent can write. Heartbeats never touch board.json.

const FORGET_AFTER_MS = 30 * DAY_MS
const LOCK_WAIT_MS = 1_000

/** An id comes from a client or the environment, so it is escaped before it names a file. */
function fileOf(location: BoardLocation, sessionId: string): string {
  const name = sessionId.replace(/[^a-z\d-]/g, (character) => `_${character.charCodeAt(0).toString(16)}`)
  return path.join(location.sessions, `${name.slice(-200)}.json`)
}

/** Session state can be observed again, so a damaged file counts as none. */
function readSessionFile(file: string): Session | undefined {
  try {
    const session = JSON.parse(fs.readFileSync(file, 'utf8')) as Session
    return typeof session.id === 'string' && typeof session.activeAt === 'string' ? session : undefined
  } catch {
    return undefined
  }
}

function sessionFiles(location: BoardLocation): string[] {
  const names = unlessMissing(() => fs.readdirSync(location.sessions)) ?? []
  return names.filter((name) => name.endsWith('.json')).map((name) => path.join(location.sessions, name))
}

export const readSession = (location: BoardLocation, sessionId: string): Session | undefined =>
  readSessionFile(fileOf(location, sessionId))

export function liveSessions(location: BoardLocation): Session[] {
  const sessions = sessionFiles(location).flatMap((file) => readSessionFile(file) ?? [])
  return sessions.filter((session) => isLive(session, Date.now(), isRunning))
}

export function isSessionLive(location: BoardLocation, sessionId: string): boolean {
  const session = readSession(location, sessionId)
  return session !== undefined && isLive(session, Date.now(), isRunning)
}

function forgetOldSessions(location: BoardLocation): void {
  for (const file of sessionFiles(location)) {
    if (fs.statSync(file).mtimeMs < Date.now() - FORGET_AFTER_MS) fs.rmSync(file)
  }
}

function newSession(id: string, client: AgentClient, now: string): Session {
  const unknown = { need: null, pid: null, cwd: null, transcript: null, lastEdit: null }
  return { id, client, state: 'working', startedAt: now, activeAt: now, ...unknown }
}

/** Changes a session, which is made if it is new, and renews its lease. */
export async function updateSession(
  location: BoardLocation,
  { id, client }: { id: string; client: AgentClient },
  change: (session: Session) => void,
): Promise<Session> {
  try {
    // Not recursive: a board folder that was deleted must not come back as an empty shell.
    fs.mkdirSync(location.sessions, { mode: PRIVATE_FOLDER })
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error
  }
  const update = (): Session => {
    const now = new Date().toISOString()
    const known = readSession(location, id)
    if (!known) forgetOldSessions(location)
    const session = { ...(known ?? newSession(id, client, now)), activeAt: now }
    change(session)
    writeAtomically(fileOf(location, id), JSON.stringify(session))
    return session
  }
  return withLock(path.join(location.sessions, 'lock'), update, LOCK_WAIT_MS)
}
