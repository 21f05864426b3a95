import type { Card, Commit } from './model.ts'

const CODE_SCORE = 3
const NUMBER_SCORE = 2
const ENOUGH = 2

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\u4e00-\u9fff]{2}|[a-z\d_-]+/g) ?? []
const isTelling = (word: string): boolean => word.length >= 5 || /[\u4e00-\u9fff]/.test(word)

/** How surely a commit's subject speaks of a card: its code, its number, or long words of its title. */
function score(card: Card, { subject }: Commit): number {
  const lower = subject.toLowerCase()
  const words = new Set(wordsOf(subject))
  const shared = new Set(
    wordsOf(card.title).filter(
      (word) => isTelling(word) && (word.length === 2 ? lower.includes(word) : words.has(word)),
    ),
  )
  const byCode = words.has(card.code.toLowerCase()) ? CODE_SCORE : 0
  return byCode + (new RegExp(`#${card.num}(?!\\d)`).test(subject) ? NUMBER_SCORE : 0) + shared.size
}

export function commitsAbout(card: Card, commits: Commit[]): Commit[] {
  return commits.filter((commit) => score(card, commit) >= ENOUGH)
}

/** The cards that the commits speak of most surely: several when they tie, none when no commit is about any. */
export function bestMatches(cards: Card[], commits: Commit[]): Card[] {
  const totals = cards.map((card) => commitsAbout(card, commits).reduce((sum, commit) => sum + score(card, commit), 0))
  const best = Math.max(ENOUGH, ...totals)
  return cards.filter((_, index) => totals[index] === best)
}
