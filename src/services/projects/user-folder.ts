import { homedir } from 'node:os'
import path from 'node:path'

/** Holds the project registry, caches, preferences and recovery copies. */
export function userFolder(): string {
  const { PULSEBOARD_HOME, XDG_DATA_HOME, APPDATA } = process.env
  if (PULSEBOARD_HOME) return path.resolve(PULSEBOARD_HOME)
  if (process.platform === 'darwin') return path.join(homedir(), 'Library', 'Application Support', 'Pulseboard')
  if (process.platform === 'win32')
    return path.join(APPDATA || path.join(homedir(), 'AppData', 'Roaming'), 'Pulseboard')
  return path.join(XDG_DATA_HOME || path.join(homedir(), '.local', 'share'), 'pulseboard')
}
