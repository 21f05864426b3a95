import { Library } from '../../../src/core/memory/library.ts'
import { parseNote } from '../../../src/core/memory/note.ts'

/** From texts by `project/file`. */
export function libraryOf(files: Record<string, string>) {
  const entries = Object.entries(files).map(([id, text]) => {
    const [project, ...file] = id.split('/')
    return { project, file: file.join('/'), path: `/${id}`, text, editedAt: '2027-01-01T00:00:00.000Z' }
  })
  return new Library(
    [...new Set(entries.map(({ project }) => project))].map((project) => {
      const own = entries.filter((entry) => entry.project === project)
      const index = own.find(({ file }) => file === 'MEMORY.md')?.text ?? null
      const notes = own.filter(({ file }) => file !== 'MEMORY.md').map(parseNote)
      return { project, path: `/${project}`, notes, index, unreadable: [] }
    }),
  )
}
