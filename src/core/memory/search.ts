import { oneLine, shorten } from '../text.ts'
import type { Library } from './library.ts'
import { bodyOf, type Note } from './note.ts'

const EXCERPT = { before: 40, length: 160 }
const WEIGHTS = { title: 8, description: 3, body: 1 }

const plain = (text: string): string => text.normalize('NFKC').toLowerCase()

function excerptOf(note: Note, words: string[]): string {
  const body = oneLine(bodyOf(note).normalize('NFKC'))
  const found = words.map((word) => body.toLowerCase().indexOf(word)).find((index) => index >= 0)
  if (found === undefined) return shorten(note.description || body, EXCERPT.length)
  const start = Math.max(0, found - EXCERPT.before)
  const lead = start > 0 ? `…${body.slice(start, found).replace(/^[\w\udc00-\udfff]* ?/, '')}` : body.slice(0, found)
  return shorten(lead + body.slice(found), EXCERPT.length)
}

/** The memories that have every word, or part of a word, since this answers as one types. Best first. */
export function searchNotes(library: Library, query: string, limit: number): { note: Note; excerpt: string }[] {
  const phrase = oneLine(plain(query))
  const words = phrase.split(' ')
  const scored = library.notes.flatMap((note) => {
    const title = plain(`${library.titleOf(note)}\n${note.name}\n${note.file}`)
    const [description, body] = [plain(note.description), plain(bodyOf(note))]
    const scoreOf = (text: string): number =>
      WEIGHTS.title * Number(title.includes(text)) +
      WEIGHTS.description * Number(description.includes(text)) +
      WEIGHTS.body * Number(body.includes(text))
    const scores = words.map(scoreOf)
    return scores.includes(0) ? [] : { note, score: scores.reduce((sum, score) => sum + score, scoreOf(phrase)) }
  })
  return scored
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map(({ note }) => ({ note, excerpt: excerptOf(note, [phrase, ...words]) }))
}
