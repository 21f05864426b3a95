import { Library } from '../../core/memory/library.ts'
import { bodyOf } from '../../core/memory/note.ts'
import { withPlainLineEnds } from '../../core/memory/splice.ts'
import type { Document } from '../../core/recall/documents.ts'
import type { FolderListing } from './folders.ts'
import { readFolder } from './library.ts'

/** A project's memories, as recall searches them. */
export function memoryDocuments(listing: FolderListing): Document[] {
  const library = new Library([readFolder(listing)])
  return library.notes.map((note) => {
    const { id, name, description, path: file, editedAt } = note
    const title = library.titleOf(note)
    return {
      id,
      subject: { kind: 'memory', num: null, source: null, id, title, file },
      title,
      names: [],
      parts: [
        ['origin', description],
        ['notes', withPlainLineEnds(bodyOf(note))],
        ['label', name],
      ],
      at: editedAt,
      moments: [editedAt],
      isDiscarded: false,
    }
  })
}
