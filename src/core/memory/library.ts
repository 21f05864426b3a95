import { Problem } from '../problem.ts'
import { type IndexEntry, isLoaded, type MemoryIndex, parseIndex } from './memory-index.ts'
import type { DanglingTarget, Edge, IndexState } from './model.ts'
import type { Note } from './note.ts'
import { folded } from './paths.ts'
import { Resolver } from './resolver.ts'

export interface MemoryFolder {
  project: string
  path: string
  notes: Note[]
  /** The text of MEMORY.md, if there is one. */
  index: string | null
  /** Paths of files that could not be read, or are not UTF-8. */
  unreadable: string[]
}

interface Links {
  edges: Edge[]
  dangling: DanglingTarget[]
}

const MOST_NAMED = 5

/** Every project's memories at one moment, and how they refer to each other. */
export class Library {
  readonly folders: MemoryFolder[]
  readonly notes: Note[]
  readonly resolver: Resolver
  private readonly indexes = new Map<string, MemoryIndex>()
  private readonly listings = new Map<Note, IndexEntry>()
  private resolved: Links | undefined

  constructor(folders: MemoryFolder[]) {
    this.folders = folders
    this.notes = folders.flatMap(({ notes }) => notes)
    this.resolver = new Resolver(this.notes)
    for (const { project, index: text } of folders) {
      const index = parseIndex(project, text ?? '', this.resolver)
      this.indexes.set(project, index)
      for (const entry of index.entries.toReversed())
        if (entry.note?.project === project) this.listings.set(entry.note, entry)
    }
  }

  folder(project: string): MemoryFolder {
    const folder = this.folders.find((own) => own.project === project)
    if (folder) return folder
    throw new Problem('not-found', `There is no memory folder for the project "${project}".`, {
      fix: 'pb memory health',
    })
  }

  /** Empty for a project without one. */
  indexOf(project: string): MemoryIndex {
    return this.indexes.get(project) as MemoryIndex
  }

  /** By id, path, name or file name. */
  require(reference: string): Note {
    const exact = this.resolver.byId(reference) ?? this.resolver.byPath(reference)
    const [note, second, ...more] = exact ? [exact] : this.resolver.named(reference)
    if (note && !second) return note
    if (!note || !second) {
      throw new Problem('not-found', `There is no memory "${reference}".`, {
        reason: 'unknown-memory',
        fix: 'pb memory list',
      })
    }
    const paths = [note, second, ...more].slice(0, MOST_NAMED).map(({ path }) => `\n  ${path}`)
    throw new Problem('usage', `${more.length + 2} memories are called "${reference}":${paths.join('')}`, {
      fix: 'Name it by its path',
    })
  }

  titleOf(note: Note): string {
    const link = this.listings.get(note)?.link
    return (link?.labelAt && link.label) || note.heading || note.name
  }

  indexStateOf(note: Note): IndexState {
    const entry = this.listings.get(note)
    if (!entry) return 'missing'
    return isLoaded(this.indexOf(note.project), entry.line) ? 'loaded' : 'past-cut'
  }

  links(): Links {
    this.resolved ??= this.resolveLinks()
    return this.resolved
  }

  private resolveLinks(): Links {
    const edges: Edge[] = []
    const dangling = new Map<string, DanglingTarget>()
    for (const note of this.notes) {
      const { id: source, project } = note
      const weights = new Map<Note, number>()
      for (const link of note.links) {
        const target = this.resolver.resolve(note, link)
        if (target && target !== note) weights.set(target, (weights.get(target) ?? 0) + 1)
        if (target || !this.resolver.meansMemory(note, link)) continue
        const name = link.name.replace(/^\.\/|\.md$/gi, '')
        const id = `${project}/?${folded(name)}`
        const entry = dangling.get(id) ?? { id, project, name, sources: [] }
        if (entry.sources.at(-1) !== source) entry.sources.push(source)
        dangling.set(id, entry)
      }
      for (const [target, weight] of weights) {
        edges.push({ source, target: target.id, weight, crossProject: target.project !== project })
      }
    }
    return { edges, dangling: [...dangling.values()] }
  }
}
