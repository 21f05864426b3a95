import path from 'node:path'
import { watch } from 'chokidar'

export interface PathWatcher {
  ready: Promise<void>
  close(): Promise<void>
}

/**
 * Reports changes to the wanted paths below `top`. Folders are watched, never files, because a file that is replaced
 * by a rename takes its watch with it. A change may be reported more than once.
 */
export function watchPaths(
  top: string,
  isWanted: (file: string) => boolean,
  onChange: (file: string) => void,
): PathWatcher {
  const watcher = watch(top, {
    ignored: (file) => path.resolve(file) !== top && !isWanted(path.resolve(file)),
    ignoreInitial: true,
    atomic: false,
    followSymlinks: true,
    // With a depth, macOS and Windows too watch single folders, and not the whole tree around a project.
    depth: 3,
  })
  watcher.on('all', (_, file) => onChange(path.resolve(file)))
  // `all` is throttled, so the second of two quick writes would show late.
  watcher.on('raw', (_, name, details) => {
    const file = path.resolve((details as { watchedPath?: string }).watchedPath ?? top, name ?? '')
    if (isWanted(file)) onChange(file)
    // A watched folder that is itself moved is reported by its own name, and by no other event.
    else if (name === path.basename(top)) onChange(top)
  })
  watcher.on('error', (error) => console.error(`Changes in ${top} may show late: ${(error as Error).message}`))
  return { ready: new Promise((resolve) => watcher.once('ready', resolve)), close: () => watcher.close() }
}
