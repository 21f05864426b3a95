import path from 'node:path'
import type { TaskProgress } from '../../../api/events.ts'
import type { ReplaySummary } from '../../../api/operations/replay.ts'
import { localDay } from '../../../core/dates.ts'
import { Problem } from '../../../core/problem.ts'
import type { Undone } from '../../../core/replay/commands.ts'
import { counted } from '../../../core/text.ts'
import { findBoard } from '../../../services/projects/locate.ts'
import { findClaude } from '../../../services/replay/polish.ts'
import { defineCommand, type Invocation } from '../../command.ts'
import { isTerminal, paint, writeRaw } from '../../output/terminal.ts'
import { chooseAmong, NO_HISTORY, projectList } from './choose.ts'
import { offerPolish } from './polish.ts'

const CARDS_LISTED = 20
const BAR_WIDTH = 24

const options = {
  days: { value: 'N', number: true, help: "How many days to cover, back from the project's last session (default 2)" },
  list: { help: 'List the projects that have recent history' },
  all: { help: 'Replay all of those, and start a board where there is none' },
  'dry-run': { help: 'Show the cards, and write nothing' },
  undo: { help: 'Take back the cards of the last replay' },
  polish: { help: 'Then have your own claude (Haiku) improve titles and write-ups in the background' },
  yes: { short: 'y', help: 'Do not ask before --polish sends anything' },
} as const

type ReplayCall = Invocation<typeof options>

function drawProgress({ label, done, total, finished }: TaskProgress): void {
  const filled = Math.round((BAR_WIDTH * done) / Math.max(1, total))
  const bar = `${'█'.repeat(filled).padEnd(BAR_WIDTH, '░')} ${label === 'reading' ? 'Reading sessions' : 'Adding cards'}`
  writeRaw(`\r\x1b[K${finished ? '' : bar}`, 2)
}

function summaryText({ root, since, added, updated, known, cancelled, cards }: ReplaySummary, dryRun: boolean): string {
  const name = paint('bold', path.basename(root))
  if (cancelled && cards.length === 0) return `${name}: cancelled before any card was added.`
  if (cards.length + known === 0) return `${name}: no work found since ${localDay(since)}. To look further: --days 14`
  const counts = [
    `${dryRun ? 'would add' : 'added'} ${counted(added, 'card')}`,
    ...(updated > 0 ? [`${updated} brought up to date`] : []),
    ...(known > 0 ? [`${known} on the board already`] : []),
  ]
  const shown = cards.slice(-CARDS_LISTED)
  return [
    `${name}, since ${localDay(since)}: ${counts.join(', ')}${cancelled ? ', then cancelled' : ''}.`,
    ...(cards.length > shown.length ? [paint('dim', `  … ${cards.length - shown.length} earlier`)] : []),
    ...shown.map(({ num, column, title }) => `  #${num} ${paint('dim', column.padEnd(6))} ${title}`),
  ].join('\n')
}

function undoText({ removed, kept }: Undone): string {
  if (removed + kept === 0) return 'There is no replay to undo.'
  return `Took back ${counted(removed, 'card')}.${kept > 0 ? ` Kept ${kept} that somebody has changed since.` : ''}`
}

/** Ctrl+C ends the replay between two writes, so that it can still say what it did. */
async function replayBoard({ perform, options: { days, 'dry-run': dryRun } }: ReplayCall): Promise<ReplaySummary> {
  const cancel = (): void => void perform('replay.cancel', {})
  process.once('SIGINT', cancel)
  return perform('replay.run', { days, dryRun }).finally(() => process.off('SIGINT', cancel))
}

async function replayChosen(call: ReplayCall): Promise<ReplaySummary[]> {
  const { perform, context } = call
  const projects = await perform('replay.projects', { days: call.options.days })
  if (projects.length === 0) throw new Problem('not-found', NO_HISTORY)
  const summaries: ReplaySummary[] = []
  for (const { root, hasBoard } of call.options.all ? projects : await chooseAmong(projects)) {
    if (!hasBoard && call.options['dry-run']) continue
    if (!hasBoard) await perform('storage.init', { folder: root })
    context.board = root
    summaries.push(await replayBoard(call))
    if (summaries.at(-1)?.cancelled) break
  }
  return summaries
}

export const command = defineCommand({
  usage: '',
  arity: [0, 0],
  details:
    'Reads the logs of Claude Code, Codex and Gemini CLI on this machine, and calls no model. Work that a commit holds goes to Done, and the rest to Review. It is safe to repeat. Outside a project it asks which projects to replay.',
  options,
  examples: ['pb replay', 'pb replay --days 14 --dry-run', 'pb replay --list', 'pb replay --undo'],
  async run(call) {
    const { perform, context, json } = call
    const { days, list, all, undo, polish, yes = false, 'dry-run': dryRun = false } = call.options
    if ([list, undo, polish, dryRun].filter(Boolean).length > 1 || (all && undo)) {
      throw new Problem('usage', 'Give only one of --list, --undo, --polish and --dry-run. --undo works on one board.')
    }
    if (undo) return perform('replay.undo', {}).then((undone) => ({ json: undone, text: () => undoText(undone) }))
    if (list)
      return perform('replay.projects', { days }).then((found) => ({ json: found, text: () => projectList(found) }))

    const claude = polish ? findClaude() : null
    if (isTerminal(2)) context.progress = drawProgress
    const canAsk = !json && isTerminal(0) && isTerminal(2)
    const isSeveral = all || (canAsk && context.board === undefined && !findBoard(context.cwd))
    const summaries = isSeveral ? await replayChosen(call) : [await replayBoard(call)]
    const isWhole = !summaries.some(({ cancelled }) => cancelled)
    const roots = summaries.map(({ root }) => root)
    const polishing = claude && isWhole ? await offerPolish(claude, roots, yes) : null
    const lines = [
      ...summaries.map((summary) => summaryText(summary, dryRun)),
      ...(!dryRun && summaries.some(({ added }) => added > 0) ? ['To take them back: pb replay --undo'] : []),
      ...(polishing ? [`Polishing ${counted(polishing.cards, 'card')} in the background. Log: ${polishing.log}`] : []),
    ]
    return {
      json: isSeveral ? { projects: summaries, polishing } : { ...summaries[0], polishing },
      text: () => lines.join('\n') || 'Nothing was replayed.',
      exitCode: isWhole ? 0 : 1,
    }
  },
})
