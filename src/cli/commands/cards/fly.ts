import { defineCommand } from '../../command.ts'
import { cardsOutput } from '../../output/cards.ts'
import { FORCE, splitList, WRITEUP } from './options.ts'

export const command = defineCommand({
  usage: 'CARD... COLUMN',
  arity: [2, Infinity],
  details: 'Moving a card to inprogress claims it for this session. Open subtasks block done.',
  options: {
    ...WRITEUP,
    tick: { value: 'N', many: true, help: 'Tick these subtasks first, as in 1,2,3' },
    subtask: { value: 'TEXT', many: true, help: 'Add a subtask' },
    note: { value: 'TEXT', stdin: true, help: 'Append to the notes' },
    bug: { value: 'REASON', help: 'Reopen it as a bug' },
    improve: { value: 'TEXT', help: 'Reopen it as an improvement' },
    via: { value: 'WORD', help: 'What caused the move, for the history' },
    'pause-ms': { value: 'MS', number: true, help: 'Wait this long afterwards, to pace a demonstration (default: 0)' },
    ...FORCE,
  },
  examples: [
    'pb fly 12 inprogress',
    'pb fly 12 blocked --note "Waiting for the API key"',
    `pb fly 12 done --tick 2,3 --writeup-stdin <<'END'\nStreams rows, since \`toArray\` ran out of memory.\nEND`,
  ],
  async run({ args, options, perform }) {
    const { writeup, note, bug, improve, via, force } = options
    const cards = await perform('card.move', {
      ...{ writeup, note, bug, improve, via, force },
      cards: splitList(args.slice(0, -1)) ?? [],
      column: args.at(-1) as string,
      subtasks: options.subtask,
      tick: splitList(options.tick),
    })
    if (options['pause-ms']) await new Promise((resolve) => setTimeout(resolve, options['pause-ms']))
    const bare = cards.find((card) => card.doneAt && !card.writeups.some(({ cycle }) => cycle === card.cycle))
    return cardsOutput(cards, bare !== undefined && `No write-up yet: pb update ${bare.num} --writeup "WHAT AND WHY"`)
  },
})
