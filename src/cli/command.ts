import type { InputOf, OperationName, ResultOf } from '../api/operations/index.ts'
import type { OperationContext } from '../services/operations/context.ts'

export interface OptionSpec {
  help: string
  /** The value's name in the help, such as `TEXT`. Without one, the option is a switch. */
  value?: string
  short?: string
  /** May be repeated. */
  many?: true
  /** Also takes its value from standard input, as `--NAME-stdin` or `--NAME -`. */
  stdin?: true
  number?: true
}

export type OptionSpecs = Record<string, OptionSpec>

type ValueOf<Spec extends OptionSpec> = Spec extends { many: true }
  ? string[]
  : Spec extends { number: true }
    ? number
    : Spec extends { value: string }
      ? string
      : boolean

export type OptionValues<Specs extends OptionSpecs> = { [Name in keyof Specs]: ValueOf<Specs[Name]> | undefined }

export interface Invocation<Specs extends OptionSpecs = OptionSpecs> {
  args: string[]
  options: OptionValues<Specs>
  json: boolean
  context: OperationContext
  perform<Name extends OperationName>(name: Name, input: InputOf<Name>): Promise<ResultOf<Name>>
}

export interface Output {
  /** Printed with `--json`. */
  json: unknown
  /** Printed otherwise. Control characters are made harmless, so cards' text can go in as it is. */
  text: () => string
  exitCode?: number
}

export interface Command<Specs extends OptionSpecs = OptionSpecs> {
  /** The positional arguments, as the help shows them. */
  usage: string
  /** How many of them there may be: the least and the most. */
  arity: [number, number]
  details?: string
  options: Specs
  examples: string[]
  /** Returns nothing if it has printed for itself, as a long-running command does. */
  run(invocation: Invocation<Specs>): Promise<Output | undefined>
}

export function defineCommand<const Specs extends OptionSpecs>(command: Command<Specs>): Command {
  return command as unknown as Command
}

/** A command's place in the help. Its code is loaded only when it is called. */
export interface CommandEntry {
  summary: string
  load(): Promise<{ command: Command }>
}

export type CommandTable = Record<string, CommandEntry>
