import { GLOBAL_OPTIONS } from './arguments.ts'
import type { Command, OptionSpecs } from './command.ts'
import { COMMAND_GROUPS } from './commands/index.ts'
import { paint } from './output/terminal.ts'

function table(rows: [string, string][]): string[] {
  const width = Math.max(...rows.map(([left]) => left.length))
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`)
}

export function optionRows(options: OptionSpecs): [string, string][] {
  return Object.entries(options).map(([name, { value, short, many, stdin, help }]) => [
    `${short ? `-${short}, ` : ''}--${name}${value ? ` ${value}` : ''}`,
    `${help}${many ? ' (repeatable)' : ''}${stdin ? ` (or --${name}-stdin)` : ''}`,
  ])
}

export function generalHelp(): string {
  const groups = Object.entries(COMMAND_GROUPS).flatMap(([title, commands]) => [
    '',
    paint('bold', title),
    ...table(Object.entries(commands).map(([name, { summary }]) => [name.padEnd(15), summary])),
  ])
  return [
    'Pulseboard: one live kanban per project, for you and your coding agents.',
    '',
    'Usage: pb COMMAND [--json] [--board PATH]    Details and examples: pb help COMMAND',
    ...groups,
    '',
    'A card is 12, #12, its code or its id.',
    'Exit codes: 0 done, 1 failed, 3 refused, 4 not found, 5 board unreadable or busy, 9 launch blocked, 64 bad usage.',
  ].join('\n')
}

export function commandHelp(name: string, summary: string, command: Command): string {
  return [
    `${summary}.`,
    '',
    `Usage: pb ${name} ${command.usage}`.trimEnd(),
    ...(command.details ? ['', command.details] : []),
    '',
    paint('bold', 'Options'),
    ...table(optionRows({ ...command.options, ...GLOBAL_OPTIONS })),
    '',
    paint('bold', 'Examples'),
    // A here-document's lines must start at the margin to be pasted.
    ...command.examples.map((example) => `  ${example}`),
  ].join('\n')
}
