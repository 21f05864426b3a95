import path from 'node:path'
import { groupBy } from '../../core/grouping.ts'
import type { Library } from '../../core/memory/library.ts'
import type { MemoryProject } from '../../core/memory/model.ts'
import { folderNameFor, withoutHash } from '../../core/memory/paths.ts'
import type { PlaceFinder } from '../transcripts/places.ts'

/** The last parts of a path from any system. */
export const endOf = (folder: string, parts = 1): string =>
  folder.split(/[\\/]/).filter(Boolean).slice(-parts).join('/') || folder

/** Known working folders are encoded and compared with the folders' names, which cannot be decoded. */
export function projectsOf({ folders }: Library, known: Iterable<string>, placeOf: PlaceFinder): MemoryProject[] {
  const cwds = [...new Set(known)].filter(Boolean)
  const places = cwds.flatMap((cwd) => placeOf(cwd)?.root ?? [])
  const candidates = groupBy([...new Set([...cwds, ...places])].sort(), folderNameFor)
  const drafts = folders.map((folder) => {
    const own = candidates.get(withoutHash(folder.project)) ?? []
    const distinct = new Set(own.map((cwd) => (path.win32.isAbsolute(cwd) && cwd[1] === ':' ? cwd.toLowerCase() : cwd)))
    const label = (parts: number): string => own.map((cwd) => endOf(cwd, parts)).join(' + ') || folder.project
    return { folder, own, label, collision: distinct.size > 1, repository: own[0] && placeOf(own[0])?.root }
  })
  const namesakes = groupBy(drafts, ({ label }) => label(1))
  return drafts.map(({ folder, own, label, collision, repository }) => ({
    id: folder.project,
    label: label(namesakes.get(label(1))?.length === 1 ? 1 : 2),
    folder: folder.path,
    cwds: own,
    collision,
    worktrees: drafts.flatMap((other) =>
      repository && other.repository === repository && other.folder !== folder ? other.folder.project : [],
    ),
    memories: folder.notes.length,
  }))
}
