import { type ReactElement, useState } from 'react'
import type { Card } from '../../../core/board/model.ts'
import { authorNames } from '../../../core/messages/names.ts'
import { attempt } from '../../client/call.ts'
import { useMessages } from '../../i18n/language.ts'
import { commonMessages } from '../../i18n/messages.ts'
import type { DialogProps } from '../../stores/dialogs.ts'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { TextArea, TextField } from '../../ui/text-field.tsx'
import { messages } from './messages.ts'
import styles from './plan.module.css'

export function ReleaseDialog({ card, onClose }: DialogProps & { card: Card }): ReactElement {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const clients = useMessages(authorNames)
  const [note, setNote] = useState('')
  const [to, setTo] = useState('')
  const [busy, setBusy] = useState(false)

  async function release(): Promise<void> {
    if (busy) return
    setBusy(true)
    // The dialog has named the holder, so the guard against taking a held card has nothing to add.
    const input = { card: card.id, note: note.trim() || undefined, to: to.trim() || undefined, force: true }
    if (await attempt('plan.release', input)) onClose()
    else setBusy(false)
  }

  const footer = (
    <>
      <Button onClick={onClose}>{common.cancel}</Button>
      <Button variant="primary" disabled={busy} onClick={release}>
        {to.trim() ? t.handOff : t.release}
      </Button>
    </>
  )
  const description = t.releaseText(card.claim?.name ?? clients[card.claim?.client ?? 'agent'])
  return (
    <Dialog title={t.releaseTitle(card.num)} description={description} size="small" onClose={onClose} footer={footer}>
      <div className={styles.form}>
        <span aria-hidden>{t.note}</span>
        <TextArea autoFocus label={t.note} placeholder={t.noteExample} onChange={setNote} onSubmit={release} />
        <span aria-hidden>{t.to}</span>
        <TextField label={t.to} placeholder={card.assignee ?? t.anyone} onChange={setTo} onSubmit={release} />
      </div>
    </Dialog>
  )
}
