import { lazy } from 'react'
import { openDialog } from '../../stores/dialogs.ts'

const ApprovalDialog = lazy(async () => ({ default: (await import('./approval-dialog.tsx')).ApprovalDialog }))

/** With a comment, the card is sent back with it once it is approved. */
export const openApproval = (cards: string[], comment?: string): Promise<void> =>
  openDialog(ApprovalDialog, { cards, comment })
