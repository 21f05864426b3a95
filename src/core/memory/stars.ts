import { DAY_MS } from '../dates.ts'
import { groupBy } from '../grouping.ts'
import type { Library } from './library.ts'
import { type Edge, INDEX_FILE, type Neighbour, type Star, tierOf } from './model.ts'
import { estimateTokens, type Note } from './note.ts'
import { idsOfPath, stemOf } from './paths.ts'

export interface FileRead {
  file: string
  session: string
  cwd: string
  at: string
}

export interface Rename {
  from: string
  to: string
  at: string
}

const HEAT_HALF_LIFE_MS = 30 * DAY_MS

/** The memory that a read was of. `renames` are oldest first. */
export function noteRead(
  { resolver }: Library,
  renames: Rename[],
  { file, at }: Pick<FileRead, 'file' | 'at'>,
): Note | undefined {
  for (let id of idsOfPath(file)) {
    if (id.slice(id.indexOf('/') + 1) === INDEX_FILE) continue
    for (const rename of renames) if (rename.from === id && at <= rename.at) id = rename.to
    // A file that was moved by other means is still known by its name.
    const note = resolver.byId(id) ?? resolver.inProject(id.slice(0, id.indexOf('/')), stemOf(id))
    if (note) return note
  }
  return undefined
}

/** For each value, the share of the values that are not above it. */
function ranks(values: number[]): Map<number, number> {
  return new Map(values.toSorted((a, b) => a - b).map((value, index) => [value, (index + 1) / values.length]))
}

/** Each memory's reads come oldest first. Communities are left to `withCommunities`. */
export function starsOf(library: Library, edges: Edge[], readsByNote: Map<Note, FileRead[]>): Star[] {
  const [linksIn, linksOut] = [groupBy(edges, ({ target }) => target), groupBy(edges, ({ source }) => source)]
  const timeOf = (at: string | undefined): number => Date.parse(at ?? '') || 0
  const latest = [...readsByNote.values()].reduce((time, reads) => Math.max(time, timeOf(reads.at(-1)?.at)), 0)
  const drafts = library.notes.map((note) => {
    const reads = readsByNote.get(note) ?? []
    const sessions = new Map(reads.map(({ session, at }) => [session, timeOf(at)]))
    const warmth = [...sessions.values()].reduce((sum, time) => sum + 2 ** ((time - latest) / HEAT_HALF_LIFE_MS), 0)
    return { note, reads, readSessions: sessions.size, warmth, edited: timeOf(note.editedAt) }
  })
  const heats = ranks(drafts.filter(({ readSessions }) => readSessions > 0).map(({ warmth }) => warmth))
  const ages = ranks(drafts.map(({ edited }) => edited))
  return drafts.map(({ note, reads, readSessions, warmth, edited }) => ({
    id: note.id,
    project: note.project,
    path: note.path,
    name: note.name,
    title: library.titleOf(note),
    description: note.description,
    type: note.type,
    tier: tierOf(readSessions),
    readSessions,
    reads: reads.length,
    lastReadAt: reads.at(-1)?.at ?? null,
    editedAt: note.editedAt,
    heat: readSessions > 0 ? (heats.get(warmth) as number) : 0,
    freshness: ages.get(edited) as number,
    community: null,
    linksIn: linksIn.get(note.id)?.length ?? 0,
    linksOut: linksOut.get(note.id)?.length ?? 0,
    tokens: estimateTokens(note.text),
    index: library.indexStateOf(note),
    invalidYaml: note.invalidYaml,
  }))
}

export const neighbourOf = ({ id, project, title, tier }: Star): Neighbour => ({ id, project, title, tier })
