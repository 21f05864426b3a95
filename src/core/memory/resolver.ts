import type { WrittenLink } from './markdown.ts'
import { INDEX_FILE } from './model.ts'
import type { Note } from './note.ts'
import { folded, folderOf, idsOfPath, stemOf } from './paths.ts'

export type Origin = Pick<Note, 'project' | 'file'>
type Link = Pick<WrittenLink, 'kind' | 'name'>

const addressOf = ({ project, file }: Origin, name: string): string =>
  /^(?:[\\/~]|[A-Za-z]:)/.test(name) ? name : `${project}/memory/${folderOf(file)}${name}`

/** Finds the memory that a link or a path means. */
export class Resolver {
  private readonly ids = new Map<string, Note>()
  private readonly names = new Map<string, Note>()
  private readonly everywhere = new Map<string, Set<Note>>()
  private readonly projects: Set<string>

  constructor(notes: readonly Note[]) {
    this.projects = new Set(notes.map(({ project }) => project))
    for (const note of notes) this.ids.set(folded(note.id), note)
    for (const note of notes) this.ids.set(note.id, note)
    const spellings = [
      (note: Note) => (folded(note.name) === folded(stemOf(note.file)) ? note.name : ''),
      (note: Note) => note.name,
      (note: Note) => note.file.slice(0, -3),
      (note: Note) => stemOf(note.file),
    ]
    for (const spell of spellings) {
      for (const note of notes) {
        const name = folded(spell(note))
        if (!this.names.has(`${note.project}/${name}`)) this.names.set(`${note.project}/${name}`, note)
        if (name) this.everywhere.set(name, (this.everywhere.get(name) ?? new Set<Note>()).add(note))
      }
    }
  }

  byId(id: string): Note | undefined {
    return this.ids.get(id) ?? this.ids.get(folded(id))
  }

  byPath(path: string): Note | undefined {
    return idsOfPath(path)
      .map((id) => this.byId(id))
      .find(Boolean)
  }

  inProject(project: string, name: string): Note | undefined {
    return this.names.get(`${project}/${folded(name)}`)
  }

  /** In every project. */
  named(name: string): Note[] {
    return [...(this.everywhere.get(folded(name.replace(/\.md$/i, ''))) ?? [])]
  }

  /** A wikilink leaves its own project only for a name that no second memory has. */
  resolve(from: Origin, { kind, name }: Link): Note | undefined {
    if (kind === 'markdown') return this.byPath(addressOf(from, name))
    const bare = name.replace(/\.md$/i, '')
    const sibling = this.byId(`${from.project}/${folderOf(from.file)}${bare}.md`)
    if (sibling && folded(sibling.name) === folded(bare)) return sibling
    const own = this.inProject(from.project, bare) ?? this.byPath(addressOf(from, `${bare}.md`))
    const others = own ? [] : this.named(bare)
    return own ?? (others.length === 1 ? others[0] : undefined)
  }

  /** Whether a link that leads nowhere was meant for a memory, and not for the index or a file elsewhere. */
  meansMemory(from: Origin, { kind, name }: Link): boolean {
    if (stemOf(name) === stemOf(INDEX_FILE)) return false
    const isKnown = (project = ''): boolean => project === from.project || this.projects.has(project)
    return kind === 'wiki' || idsOfPath(addressOf(from, name)).some((id) => isKnown(id.split('/')[0]))
  }
}
