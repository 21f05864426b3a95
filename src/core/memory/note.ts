import { digestOf } from '../digest.ts'
import { oneLine } from '../text.ts'
import { readFrontMatter } from './front-matter.ts'
import { firstHeading, linksIn, proseOf, type WrittenLink } from './markdown.ts'
import { MEMORY_TYPES, type MemoryType } from './model.ts'
import { stemOf } from './paths.ts'

/** A memory file, read. */
export interface Note {
  id: string
  project: string
  /** Below the memory folder, with forward slashes. */
  file: string
  path: string
  editedAt: string
  /** As it is on disk, byte order mark and line ends included. */
  text: string
  bodyStart: number
  name: string
  description: string
  type: MemoryType
  heading: string
  invalidYaml: boolean
  /** Offsets count from `bodyStart`. */
  links: WrittenLink[]
}

export type NoteSource = Pick<Note, 'project' | 'file' | 'path' | 'editedAt' | 'text'>

export function parseNote({ project, file, path, editedAt, text }: NoteSource): Note {
  const { fields, isValid, bodyStart } = readFrontMatter(text)
  const body = text.slice(bodyStart)
  const prose = proseOf(body)
  return {
    id: `${project}/${file}`,
    project,
    file,
    path,
    editedAt,
    text,
    bodyStart,
    name: oneLine(fields.name?.value ?? '') || stemOf(file),
    description: oneLine(fields.description?.value ?? ''),
    type: MEMORY_TYPES.find((type) => type === fields.type?.value.toLowerCase()) ?? 'unknown',
    heading: firstHeading(body, prose),
    invalidYaml: !isValid,
    links: linksIn(body, prose),
  }
}

export const revisionOf = ({ text }: Note): string => digestOf(text)

export const bodyOf = ({ text, bodyStart }: Note): string => text.slice(bodyStart)

/** About four ASCII characters make a token, and any other character one. The model's tokenizer is not public. */
export function estimateTokens(text: string): number {
  const wide = text.replace(/[\0-\x7f\ufeff]+/g, '').length
  return Math.ceil((text.replace(/[\r\ufeff]/g, '').length - wide) / 4 + wide)
}
