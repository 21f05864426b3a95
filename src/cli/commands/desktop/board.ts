import type { BoardSnapshot } from '../../../api/operations/board.ts'
import type { OperationContext } from '../../../services/operations/context.ts'
import { perform } from '../../../services/operations/index.ts'
import { usageProblem } from '../../arguments.ts'
import { defineCommand, type Output } from '../../command.ts'
import { harmless, isTerminal, paint, writeRaw } from '../../output/terminal.ts'
import { drawBoard, type Screen } from './board-drawing.ts'

const DEFAULT_CARDS = 8
const DEFAULT_WIDTH = 120
const NARROWEST_SCREEN = 12

// With wrapping off, a character that the terminal draws wider than expected cannot push the lines below out of place.
const ENTER_SCREEN = '\x1b[?1049h\x1b[?25l\x1b[?7l'
const LEAVE_SCREEN = '\x1b[?7h\x1b[?25h\x1b[?1049l'

function screenWidth(): number {
  const width = (isTerminal(1) && process.stdout.columns) || Number(process.env.COLUMNS) || DEFAULT_WIDTH
  return Math.max(NARROWEST_SCREEN, width)
}

let hasScreen = false

/** Writes over the last drawing line by line, which does not flicker as clearing the screen would. */
function fillScreen(lines: string[], height: number): void {
  if (!hasScreen) {
    writeRaw(ENTER_SCREEN)
    process.once('exit', () => writeRaw(LEAVE_SCREEN))
    hasScreen = true
  }
  const shown = lines.length > height ? [...lines.slice(0, height - 1), paint('dim', '…')] : lines
  const row = (index: number): string =>
    `\x1b[${index + 1};1H\x1b[2K${harmless(shown[index] ?? '', !process.env.NO_COLOR)}`
  writeRaw(Array.from({ length: height }, (_, index) => row(index)).join(''))
}

export const command = defineCommand({
  usage: '',
  arity: [0, 0],
  details: 'Columns that do not fit side by side go on below. Folded columns show their count.',
  options: {
    watch: { short: 'w', help: 'Redraw on each change, until Ctrl+C' },
    limit: { value: 'N', number: true, help: `At most this many cards in each column (${DEFAULT_CARDS})` },
  },
  examples: ['pb board', 'pb board --watch'],
  async run({ options, json, context }) {
    if (options.limit !== undefined && !(Number.isInteger(options.limit) && options.limit >= 0)) {
      throw usageProblem('--limit takes a whole number, 0 or more.')
    }
    const draw = (snapshot: BoardSnapshot, screen: Partial<Screen> = {}): string[] =>
      drawBoard(snapshot, { width: screenWidth(), height: Infinity, cards: options.limit ?? DEFAULT_CARDS, ...screen })
    const output = async (reader: OperationContext): Promise<Output> => {
      const snapshot = await perform('board.get', {}, reader)
      return { json: snapshot, text: () => draw(snapshot).join('\n') }
    }
    if (!options.watch) return output(context)
    const { printChanges, watchBoard } = await import('./watch.ts')
    if (json || !isTerminal(1) || process.env.TERM === 'dumb') return printChanges(context, json, output)
    const height = (): number => process.stdout.rows || 24
    await watchBoard(context, {
      async show(watcher) {
        const snapshot = await perform('board.get', {}, watcher)
        fillScreen(draw(snapshot, { height: height(), cards: options.limit ?? height() }), height())
      },
      showProblem: ({ message, fix }) => fillScreen([paint('red', message), fix ? `→ ${fix}` : ''], height()),
    })
    return undefined
  },
})
