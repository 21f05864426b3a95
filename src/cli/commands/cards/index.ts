import type { CommandTable } from '../../command.ts'

export const cardCommands: CommandTable = {
  add: { summary: 'Add a card, with its subtasks, and optionally start it', load: () => import('./add.ts') },
  fly: { summary: 'Move a card to a column', load: () => import('./fly.ts') },
  subtask: { summary: 'Add, tick, rename or remove subtasks', load: () => import('./subtask.ts') },
  update: { summary: "Change a card's fields", load: () => import('./update.ts') },
  bug: { summary: 'Reopen a card because it has a bug', load: () => import('./bug.ts') },
  improve: { summary: 'Reopen a card to improve it', load: () => import('./improve.ts') },
  comment: { summary: 'Comment on a card', load: () => import('./comment.ts') },
  link: { summary: 'Link two cards', load: () => import('./link.ts') },
  unlink: { summary: 'Remove the links between two cards', load: () => import('./unlink.ts') },
  review: { summary: 'Record a review of a card', load: () => import('./review.ts') },
  'auto-ship': { summary: 'Write up and ship a card from its commits', load: () => import('./auto-ship.ts') },
  delete: { summary: 'Delete cards, restorably', load: () => import('./delete.ts') },
  restore: { summary: 'Bring deleted cards back', load: () => import('./restore.ts') },
}
