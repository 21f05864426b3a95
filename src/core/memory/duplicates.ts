import { bodyOf, type Note } from './note.ts'

const SIMILAR = 0.6
const RUN_WORDS = 3
/** A run of words in more memories than this comes from a template. The limit also keeps the time linear. */
const MOST_HOLDERS = 40
const WORD = /[\u3040-\u9fff\uac00-\ud7af]|(?:(?![\u3040-\u9fff\uac00-\ud7af])[\p{L}\p{N}])+/gu

function runsOf(note: Note): Set<string> {
  const words = (bodyOf(note).trim() || note.description).normalize('NFKC').toLowerCase().match(WORD) ?? []
  return new Set(words.slice(RUN_WORDS - 1).map((_, index) => words.slice(index, index + RUN_WORDS).join(' ')))
}

/** Pairs that share most of their runs of three words, most alike first. */
export function nearDuplicates(notes: Note[]): { first: Note; second: Note; similarity: number }[] {
  const holders = new Map<string, number[]>()
  const sizes: number[] = []
  const pairs = notes.flatMap((second, position) => {
    const runs = runsOf(second)
    const shared = new Map<number, number>()
    sizes.push(runs.size)
    for (const run of runs) {
      const earlier = holders.get(run)
      for (const other of earlier ?? []) shared.set(other, (shared.get(other) ?? 0) + 1)
      if (!earlier) holders.set(run, [position])
      else if (earlier.length < MOST_HOLDERS) earlier.push(position)
    }
    return [...shared].flatMap(([other, count]) => {
      const similarity = count / (runs.size + (sizes[other] as number) - count)
      return similarity >= SIMILAR ? { first: notes[other] as Note, second, similarity } : []
    })
  })
  return pairs.sort((a, b) => b.similarity - a.similarity)
}
