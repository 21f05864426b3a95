import fs from 'node:fs'
import path from 'node:path'
import { GLOBAL_OPTIONS } from '../src/cli/arguments.ts'
import type { CommandEntry, OptionSpecs } from '../src/cli/command.ts'
import { COMMAND_GROUPS } from '../src/cli/commands/index.ts'
import { optionRows } from '../src/cli/help.ts'

export const COMMAND_DOCS_FILE = path.join(import.meta.dirname, '..', 'docs', 'commands.md')

const cell = (text: string): string => text.replaceAll('|', '\\|')

function optionTable(options: OptionSpecs): string {
  const rows = optionRows(options).map(([name, help]) => `| \`${cell(name)}\` | ${cell(help)} |`)
  return rows.length > 0 ? ['| Option | Meaning |', '|---|---|', ...rows].join('\n') : ''
}

async function section(name: string, { summary, load }: CommandEntry): Promise<string[]> {
  const { usage, details = '', options, examples } = (await load()).command
  const synopsis = `\`${`pb ${name} ${usage}`.trim()}\`: ${summary}.`
  return [
    `### ${name}`,
    synopsis,
    details.replaceAll('\n', '\n\n'),
    optionTable(options),
    ['```sh', ...examples, '```'].join('\n'),
  ]
}

/** The command reference, from the same table as `pb help`. */
export async function commandDocs(): Promise<string> {
  const blocks = [
    '# Commands',
    '`pb` and `pulseboard` are the same program. `npm run docs` writes this page from the command table.',
    optionTable(GLOBAL_OPTIONS),
    'With `--json`, a failure also prints `{"error": {"code", "message", "fix"}}`. Colour is used only on a terminal. ' +
      '`PULSEBOARD_SESSION` sets the session that a command acts for.',
    [
      '| Exit code | Meaning |',
      '|---|---|',
      '| 0 | Done. Hooks always exit 0 |',
      '| 1 | Failed |',
      '| 3 | Refused by a rule |',
      '| 4 | Not found, or nothing is ready |',
      '| 5 | The board is unreadable or busy |',
      '| 9 | `prelaunch-check` found a blocker |',
      '| 64 | Bad usage |',
    ].join('\n'),
  ]
  for (const [title, commands] of Object.entries(COMMAND_GROUPS)) {
    blocks.push(`## ${title}`)
    for (const [name, entry] of Object.entries(commands)) blocks.push(...(await section(name, entry)))
  }
  return `${blocks.filter(Boolean).join('\n\n')}\n`
}

if (process.argv[1] === import.meta.filename) fs.writeFileSync(COMMAND_DOCS_FILE, await commandDocs())
