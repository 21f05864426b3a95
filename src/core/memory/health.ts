import { groupBy } from '../grouping.ts'
import type { Library } from './library.ts'
import { cutOf, isLoaded, loadedText } from './memory-index.ts'
import type { MemoryProject, Star } from './model.ts'
import { estimateTokens } from './note.ts'
import type { ProjectHealth } from './report.ts'
import { neighbourOf } from './stars.ts'

/** `graceSince`: a memory that was written after this is too new to be called unused. */
export function healthOf(
  library: Library,
  project: MemoryProject,
  stars: Star[],
  indexPath: string,
  graceSince: string,
): ProjectHealth {
  const folder = library.folder(project.id)
  const index = library.indexOf(project.id)
  const { lines, cutAt, cutBy } = index
  const entriesOn = groupBy(index.entries, ({ line }) => line)
  const unread = stars.filter(({ readSessions }) => readSessions === 0)
  const prunable = unread.filter(({ editedAt }) => editedAt <= graceSince)
  const prunableIds = new Set(prunable.map(({ id }) => id))
  const kept = lines.filter(({ line }) => !entriesOn.get(line)?.every(({ note }) => prunableIds.has(note?.id ?? '')))
  const tokensOf = (own: typeof lines): number => estimateTokens(loadedText({ lines: own, ...cutOf(own) }))
  const characters = lines.map(({ text }) => text).join('\n').length
  return {
    project: project.id,
    label: project.label,
    index: folder.index === null ? null : { path: indexPath, lines: lines.length, characters, cutAt, cutBy },
    loaded: lines.filter(({ line, text }) => isLoaded(index, line) && text.trim() !== ''),
    pastCut: lines.filter(({ line, text }) => !isLoaded(index, line) && text.trim() !== ''),
    stale: lines.filter(({ line }) => entriesOn.get(line)?.some(({ note }) => !note)),
    unindexed: stars.filter((star) => star.index === 'missing').map(neighbourOf),
    invalidYaml: stars.filter(({ invalidYaml }) => invalidYaml).map(neighbourOf),
    unreadable: folder.unreadable,
    prunable: prunable.map(neighbourOf),
    inGrace: unread.length - prunable.length,
    // Lines that were past the cut move up into the room, so pruning a long index may save nothing.
    savedTokens: Math.max(0, tokensOf(lines) - tokensOf(kept)),
  }
}
