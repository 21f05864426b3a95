import { usageProblem } from '../../arguments.ts'
import { defineCommand } from '../../command.ts'
import { cardsOutput } from '../../output/cards.ts'
import { FIELD_OPTIONS, fieldsIn, splitList } from './options.ts'

export const command = defineCommand({
  usage: 'TITLE',
  arity: [0, 1],
  details: 'Without --tag, a work-type tag is suggested from the title. Words such as "ASAP" make the card urgent.',
  options: {
    column: { value: 'COLUMN', help: 'Where it goes (default: task)' },
    subtask: { value: 'TEXT', many: true, help: 'A subtask' },
    start: { help: 'Start it now, claimed by this session' },
    tag: { value: 'TAG', many: true, help: 'A tag' },
    ...FIELD_OPTIONS,
    link: { value: 'CARD', many: true, help: 'A related card' },
    after: { value: 'CARD', many: true, help: 'A card that this one depends on' },
    parent: { value: 'CARD', help: 'The card that this one is part of' },
    urgent: { help: 'Put it in Super urgent, as critical' },
    'no-auto-urgent': { help: 'Do not read urgency from its words' },
    auto: { help: "An agent's own idea: it goes to Ideas, marked as suggested" },
    'auto-source': { value: 'TEXT', help: 'What prompted that idea' },
    'created-at': { value: 'DATE', help: 'For past work; adds the tag "discovered"' },
    id: { value: 'ID', help: 'An id in place of a random one' },
  },
  examples: [
    'pb add "Export orders as CSV" --subtask "Endpoint" --subtask "Button" --start',
    'pb add "Dark mode" --column ideas --tag ui --priority low',
    `pb add "Fix the cart total" --origin-stdin <<'END'\nTotals are wrong when \`qty\` is 0\nEND`,
  ],
  async run({ args: [title], options, perform }) {
    if (title !== undefined && options.title !== undefined) throw usageProblem('The title was given twice.')
    const { card, suggested } = await perform('card.add', {
      ...fieldsIn(options),
      title: (title ?? options.title) as string,
      column: options.column,
      subtasks: options.subtask,
      start: options.start,
      tags: splitList(options.tag),
      checks: options.check,
      criteria: options.criterion,
      links: splitList(options.link),
      after: splitList(options.after),
      parent: options.parent,
      urgent: options.urgent ?? (options['no-auto-urgent'] ? false : undefined),
      suggestedBy: options['auto-source'] ?? (options.auto ? '' : undefined),
      createdAt: options['created-at'],
      id: options.id,
    })
    const { urgentBecause } = suggested
    return cardsOutput(
      [card],
      urgentBecause && `Taken as urgent for "${urgentBecause}"; --no-auto-urgent prevents that.`,
    )
  },
})
