import type { InputOf } from '../../../api/operations/index.ts'
import type { Priority, ServiceClass } from '../../../core/board/model.ts'
import type { OptionSpecs, OptionValues } from '../../command.ts'

export const FORCE = { force: { help: 'Go ahead although a guard refuses' } } as const satisfies OptionSpecs

export const WRITEUP = {
  writeup: { value: 'TEXT', stdin: true, help: 'What shipped, and why it was done that way' },
} as const satisfies OptionSpecs

/** The fields that `add` and `update` set alike. */
export const FIELD_OPTIONS = {
  title: { value: 'TEXT', help: 'The title' },
  priority: { value: 'LEVEL', help: 'critical, mid, low or none' },
  code: { value: 'CODE', help: 'A short name that works as a reference' },
  origin: { value: 'TEXT', stdin: true, help: "Why the card exists, in the user's words" },
  notes: { value: 'TEXT', stdin: true, help: 'Working notes' },
  ...WRITEUP,
  due: { value: 'DATE', help: 'YYYY-MM-DD, or none' },
  milestone: { value: 'NAME', help: 'A milestone, or none' },
  assignee: { value: 'NAME', help: 'An assignee, or none' },
  class: { value: 'CLASS', help: 'expedite, fixed-date, standard or intangible' },
  check: { value: 'CMD', many: true, help: 'A command that must pass; stored, never run by this command' },
  criterion: { value: 'TEXT', many: true, help: 'An acceptance criterion' },
  private: { help: 'Mark the card private' },
  ...FORCE,
} as const satisfies OptionSpecs

const orNone = (value: string | undefined): string | null | undefined =>
  value !== undefined && ['', 'none', 'null'].includes(value.trim().toLowerCase()) ? null : value

/** The operation checks the value; this only forgives its letter case. */
export const priorityIn = (value: string | undefined): Priority | null | undefined =>
  orNone(value?.toLowerCase()) as Priority | null | undefined

/** `12,13` names two cards, and `api,auth` two tags. */
export const splitList = (values: string[] | undefined): string[] | undefined =>
  values?.flatMap((value) => value.split(/[,，]/)).filter((value) => value.trim() !== '')

type SharedFields = keyof InputOf<'card.add'> & keyof InputOf<'card.update'>

export function fieldsIn(options: OptionValues<typeof FIELD_OPTIONS>): Pick<InputOf<'card.update'>, SharedFields> {
  const { title, code, origin, notes, writeup, force } = options
  return {
    ...{ title, code, origin, notes, writeup, force },
    priority: priorityIn(options.priority),
    due: orNone(options.due),
    milestone: orNone(options.milestone),
    assignee: orNone(options.assignee),
    serviceClass: options.class?.toLowerCase() as ServiceClass | undefined,
    private: options.private,
  }
}
