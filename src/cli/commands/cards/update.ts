import { usageProblem } from '../../arguments.ts'
import { defineCommand } from '../../command.ts'
import { cardsOutput } from '../../output/cards.ts'
import { FIELD_OPTIONS, fieldsIn, splitList } from './options.ts'

export const command = defineCommand({
  usage: 'CARD...',
  arity: [1, Infinity],
  options: {
    ...FIELD_OPTIONS,
    column: { value: 'COLUMN', help: 'Move it, as fly does' },
    note: { value: 'TEXT', stdin: true, help: 'Append to the notes' },
    'add-tag': { value: 'TAG', many: true, help: 'Add a tag' },
    'rm-tag': { value: 'TAG', many: true, help: 'Remove a tag' },
    'add-linked-file': { value: 'FILE', many: true, help: 'Add a file' },
    'rm-linked-file': { value: 'FILE', many: true, help: 'Remove a file' },
    'rm-check': { value: 'CMD', many: true, help: 'Remove a check' },
    'tick-criterion': { value: 'N', many: true, help: 'Mark a criterion as met' },
    'untick-criterion': { value: 'N', many: true, help: 'Mark a criterion as not met' },
    'rm-criterion': { value: 'N', many: true, help: 'Remove a criterion' },
    'no-private': { help: 'Take the private mark off' },
    base: {
      value: 'TIME',
      help: "The card's updatedAt as you read it; a text that has changed since is not overwritten",
    },
  },
  examples: ['pb update 12 --priority critical --add-tag api', 'pb update 12 --note "Stripe retries for 3 days"'],
  async run({ args, options, perform }) {
    const edit = {
      ...fieldsIn(options),
      private: options['no-private'] ? false : options.private,
      column: options.column,
      note: options.note,
      addTags: splitList(options['add-tag']),
      removeTags: splitList(options['rm-tag']),
      addFiles: options['add-linked-file'],
      removeFiles: options['rm-linked-file'],
      addChecks: options.check,
      removeChecks: options['rm-check'],
      addCriteria: options.criterion,
      tickCriteria: splitList(options['tick-criterion']),
      untickCriteria: splitList(options['untick-criterion']),
      removeCriteria: splitList(options['rm-criterion']),
    }
    if (Object.values(edit).every((value) => value === undefined)) throw usageProblem('Say what to change.')
    return cardsOutput(await perform('card.update', { ...edit, cards: splitList(args) ?? [], base: options.base }))
  },
})
