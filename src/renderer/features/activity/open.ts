import { showProblem } from '../../client/call.ts'
import { openDialog } from '../../stores/dialogs.ts'

export function openDeletedCards(): Promise<void> {
  return import('./deleted-cards.tsx').then(({ DeletedCards }) => openDialog(DeletedCards, {}), showProblem)
}
