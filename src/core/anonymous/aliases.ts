const WORDS =
  `amber basalt cedar delta ember fjord garnet harbour indigo juniper kelp lagoon meadow nebula onyx pebble quartz reef
  saffron tundra umber valley willow yarrow zephyr aspen birch coral dune estuary fern glacier heath iris jade larch
  marble nectar orchid prairie quill ridge sorrel thistle upland violet wren alder brook cobalt drift elm flint grove
  hazel ivory lichen moss opal pine raven slate tide vale`.split(/\s+/)

const LETTERS_PER_WORD = 7
const MOST_WORDS = 400

const wordAt = (index: number): string => WORDS[index % WORDS.length] as string

/** Distinct for each number: its digits in the base of the word list, stirred so that neighbours look unlike. */
function wordsFor(number: number): string[] {
  const words = [wordAt(number * 37)]
  for (
    let rest = Math.floor(number / WORDS.length);
    rest > 0 || words.length < 2;
    rest = Math.floor(rest / WORDS.length)
  ) {
    words.push(wordAt(rest + number * 11))
  }
  return words
}

/**
 * Stands in for texts. A stand-in is made from the order in which texts are met and their rough length, and never from
 * their characters, so nothing can be worked out from it. Equal texts get equal ones, which keeps ids joined up.
 */
export class Aliases {
  private readonly given = new Map<string, string>()
  private readonly originals = new Map<string, string>()

  of(text: string): string {
    if (text === '') return text
    const known = this.given.get(text)
    if (known) return known
    const isPath =
      /[\\/]/.test(text) && !text.includes('\n') && (!/\s/.test(text) || /^(?:[\\/]|[A-Za-z]:\\)/.test(text))
    const alias = isPath ? text.replace(/[^\\/]+/g, (part) => this.of(part)) : this.invent(text)
    this.given.set(text, alias)
    this.originals.set(alias, text)
    return alias
  }

  /** Anything that is not a stand-in is returned as it is. */
  originalOf(alias: string): string {
    return this.originals.get(alias) ?? alias
  }

  private invent(text: string): string {
    const number = this.given.size
    const own = wordsFor(number)
    if (!/[\s\u2e80-\uffff]/.test(text)) return own.join('-')
    const length = Math.min(MOST_WORDS, Math.round(text.length / LETTERS_PER_WORD))
    const filler = Array.from({ length: Math.max(0, length - own.length) }, (_, index) =>
      wordAt(number * 5 + index * index * 7 + index * 12),
    )
    const sentence = [...own, ...filler].join(' ').replace(/^./, (first) => first.toUpperCase())
    return this.originals.has(sentence) ? `${sentence} ${number}` : sentence
  }
}
