import path from 'node:path'

export const BOARD_FOLDER = '.pulseboard'
export const SYNC_BRANCH = 'pulseboard-board'

export interface BoardLocation {
  /** The project's folder in its main checkout, with symlinks resolved. */
  root: string
  /** The same folder in the worktree that the caller is in; otherwise `root`. */
  checkout: string
  folder: string
  file: string
  lock: string
  sessions: string
}

export function locationAt(root: string, checkout = root): BoardLocation {
  const folder = path.join(root, BOARD_FOLDER)
  const inFolder = (name: string): string => path.join(folder, name)
  return {
    root,
    checkout,
    folder,
    file: inFolder('board.json'),
    lock: inFolder('board.lock'),
    sessions: inFolder('sessions'),
  }
}
