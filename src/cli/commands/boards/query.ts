import { type CardView, viewOf } from '../../../core/board/card-view.ts'
import { newCard } from '../../../core/board/create.ts'
import { usageProblem } from '../../arguments.ts'
import { defineCommand } from '../../command.ts'
import { print, printJson } from '../../output/terminal.ts'
import { splitList } from '../cards/options.ts'
import { FILTER_OPTIONS, filterIn, howToGetMore } from './filters.ts'

const DEFAULT_LIMIT = 50
const DEFAULT_FIELDS = 'num,title,column,priority,updatedAt'

type Reader = (card: CardView) => unknown

const SHORT_FIELDS = new Map<string, Reader>([
  ['n', (card) => card.num],
  ['col', (card) => card.column],
  ['prio', (card) => card.priority],
  ['upd', (card) => card.updatedAt],
  ['done', (card) => card.doneAt],
  ['created', (card) => card.createdAt],
  ['p', ({ progress }) => `${progress.done}/${progress.total}`],
  ['links', (card) => card.links.length],
])

function readerOf(field: string): Reader {
  const known = Object.keys(viewOf(newCard({ id: '', num: 0, title: '', column: '', createdAt: '' })))
  const reader = SHORT_FIELDS.get(field)
  if (reader || known.includes(field)) return reader ?? ((card) => card[field as keyof CardView])
  throw usageProblem(
    `There is no field "${field}". The fields are: ${[...known, ...SHORT_FIELDS.keys()].join(', ')}, all.`,
  )
}

export const command = defineCommand({
  usage: '',
  arity: [0, 0],
  details:
    `Last changed first, ${DEFAULT_LIMIT} unless you ask for more. Short fields: n, col, prio, upd, done, created, ` +
    'p (progress) and links (a count).',
  options: {
    fields: { value: 'LIST', help: `Fields to give, or all (default: ${DEFAULT_FIELDS})` },
    ...FILTER_OPTIONS,
  },
  examples: ['pb query --fields n,title,p --column inprogress', 'pb query --since-days 1 --fields n,title,writeup'],
  async run({ options, perform }) {
    const fields = (splitList([options.fields ?? DEFAULT_FIELDS]) ?? []).map((field) => field.trim())
    const readers = fields.includes('all') ? undefined : fields.map((field) => [field, readerOf(field)] as const)
    const filter = filterIn(options, DEFAULT_LIMIT)
    const { cards, more } = await perform('card.list', { ...filter, sort: 'recent' })
    printJson(
      readers ? cards.map((card) => Object.fromEntries(readers.map(([field, read]) => [field, read(card)]))) : cards,
    )
    if (more) print(howToGetMore(filter), 2)
    return undefined
  },
})
