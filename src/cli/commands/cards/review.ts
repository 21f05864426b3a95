import { defineCommand } from '../../command.ts'
import { cardsOutput } from '../../output/cards.ts'

export const command = defineCommand({
  usage: 'CARD',
  arity: [1, 1],
  details: 'Adds the tag "reviewed" and a ticked subtask. To move a card to Review, use: pb fly CARD review',
  options: {
    skill: { value: 'NAME', help: 'Who or what reviewed it' },
    effort: { value: 'LEVEL', help: 'How thoroughly' },
    sha: { value: 'SHA', help: 'The commit reviewed (default: HEAD)' },
    findings: { value: 'TEXT', stdin: true, help: 'What it found' },
    at: { value: 'DATE', help: 'When (default: now)' },
  },
  examples: ['pb review 12 --skill code-review --findings "Two nits, both fixed"'],
  async run({ args: [card = ''], options: { skill, effort, sha, findings, at }, perform }) {
    return cardsOutput([await perform('card.review', { card, skill, effort, sha, findings, at })])
  },
})
