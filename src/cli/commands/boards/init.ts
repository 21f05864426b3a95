import type { InitOutcome } from '../../../api/operations/storage.ts'
import { counted } from '../../../core/text.ts'
import { defineCommand } from '../../command.ts'
import { confirm } from '../../output/confirm.ts'

const OPENINGS = {
  created: 'Started a board',
  existing: 'This project already has a board',
  restored: 'Restored the board',
}

export function initText({ status, path, earlier }: InitOutcome): string {
  const next = earlier
    ? `This folder had a board before, with ${counted(earlier.cards, 'card')}. To bring it back: pb recover --from ${earlier.boardId} --apply`
    : 'Next: pb add "TITLE" adds a card, pb setup claude connects an agent, and pb open shows the board.'
  return `${OPENINGS[status]}: ${path}${status === 'created' ? `\n${next}` : ''}`
}

export const command = defineCommand({
  usage: '[FOLDER]',
  arity: [0, 1],
  details: 'In a git repository the board goes in the main checkout, and its subfolders and worktrees share it.',
  options: {
    name: { value: 'NAME', help: "The board's name (default: the folder's)" },
    restore: { help: 'If this folder had a board before, bring it back' },
  },
  examples: ['pb init', 'pb init ~/code/shop --name Shop'],
  async run({ args: [given], options: { name, restore }, json, context, perform }) {
    const folder = given ?? context.board ?? '.'
    let outcome = await perform('storage.init', { folder, name, restore })
    const { earlier, root } = outcome
    const question = earlier && `This folder had a board with ${counted(earlier.cards, 'card')}. Restore it?`
    if (question && !json && (await confirm(question))) {
      context.board = root
      await perform('storage.recover', { from: earlier.boardId, apply: true })
      outcome = { ...outcome, status: 'restored', earlier: null }
    }
    return { json: outcome, text: () => initText(outcome) }
  },
})
