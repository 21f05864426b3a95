import type { Group, Outline } from '../../../core/board/outline.ts'
import { defineCommand } from '../../command.ts'
import { cardName, some } from '../../output/cards.ts'
import { paint } from '../../output/terminal.ts'

const SHOWN = 20

export function outlineText({ milestones, parents, dependencies }: Outline, limit = SHOWN): string {
  const numbers = new Map(dependencies.map(({ id, num }) => [id, `#${num}`]))
  const tally = ({ progress, open }: Group): string =>
    `${progress.done}/${progress.total}${open.length > 0 ? `, open: ${some(open, 8, ({ num }) => `#${num}`).join(' ')}` : ''}`
  const section = <Item>(title: string, items: Item[], format: (item: Item) => string): string[] =>
    items.length > 0 ? [paint('bold', title), ...some(items, limit, format)] : []
  const lines = [
    ...section(
      'Milestones',
      milestones,
      (group) => `${group.name} ${tally(group)}${group.due ? `, due ${group.due}` : ''}`,
    ),
    ...section('Parents', parents, (group) => `${cardName(group.card)} ${tally(group)}`),
    ...section(
      'Dependencies',
      dependencies.filter(({ finished }) => !finished),
      ({ waitsFor, ...card }) =>
        `${cardName(card)} (${card.column})${waitsFor.length > 0 ? ` waits for ${waitsFor.map((id) => numbers.get(id)).join(' ')}` : ''}`,
    ),
  ]
  return (
    lines.join('\n') || 'No milestones, parents or dependencies yet. pb add takes --milestone, --parent and --after.'
  )
}

export const command = defineCommand({
  usage: '',
  arity: [0, 0],
  options: { all: { help: `Every line, not ${SHOWN} of each kind` } },
  examples: ['pb plan'],
  async run({ options, perform }) {
    const outline = await perform('plan.outline', {})
    return { json: outline, text: () => outlineText(outline, options.all ? Infinity : SHOWN) }
  },
})
