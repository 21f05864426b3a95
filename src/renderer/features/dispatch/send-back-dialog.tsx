import { type ReactElement, useState } from 'react'
import { useMessages } from '../../i18n/language.ts'
import { commonMessages } from '../../i18n/messages.ts'
import type { DialogProps } from '../../stores/dialogs.ts'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { TextArea } from '../../ui/text-field.tsx'
import { messages } from './messages.ts'
import { openApproval } from './open-approval.ts'
import { act, useDispatch } from './store.ts'

export function SendBackDialog({ card, num, onClose }: DialogProps & { card: string; num: number }): ReactElement {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const [comment, setComment] = useState('')
  const [busy, setBusy] = useState(false)
  const ready = !busy && comment.trim() !== ''

  async function send(): Promise<void> {
    if (!ready) return
    setBusy(true)
    const hasChanged = (): boolean => Boolean(useDispatch.getState().entries.get(card)?.changed.length)
    const isSent = hasChanged()
      ? await openApproval([card], comment).then(() => !hasChanged())
      : await act('dispatch.sendBack', { card, comment })
    if (isSent) onClose()
    else setBusy(false)
  }

  const footer = (
    <>
      <Button onClick={onClose}>{common.cancel}</Button>
      <Button variant="primary" disabled={!ready} onClick={send}>
        {t.sendBack}
      </Button>
    </>
  )
  return (
    <Dialog title={t.sendBackTitle(num)} description={t.sendBackText} onClose={onClose} footer={footer}>
      <TextArea autoFocus label={t.comment} placeholder={t.comment} onChange={setComment} onSubmit={send} />
    </Dialog>
  )
}
