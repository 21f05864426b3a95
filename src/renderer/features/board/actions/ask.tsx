import { type ReactElement, type ReactNode, useState } from 'react'
import { useMessages } from '../../../i18n/language.ts'
import { commonMessages } from '../../../i18n/messages.ts'
import type { DialogProps } from '../../../stores/dialogs.ts'
import { Button } from '../../../ui/button.tsx'
import { Dialog } from '../../../ui/dialog.tsx'
import { TextField } from '../../../ui/text-field.tsx'

interface AskProps extends DialogProps {
  title: string
  description?: string
  label: string
  initial?: string
  confirm: string
  accepts?: (text: string) => boolean
  /** The dialog stays, with its text, unless this gives something. */
  onAnswer: (text: string) => Promise<unknown>
  children?: ReactNode
}

/** A small dialog that asks for one line of text. */
export function Ask(props: AskProps): ReactElement {
  const { title, description, label, confirm, accepts = Boolean, onAnswer, onClose, children } = props
  const t = useMessages(commonMessages)
  const [text, setText] = useState(props.initial ?? '')
  const [busy, setBusy] = useState(false)
  const ready = !busy && accepts(text.trim())

  async function submit(): Promise<void> {
    if (!ready) return
    setBusy(true)
    if (await onAnswer(text.trim())) onClose()
    else setBusy(false)
  }

  const footer = (
    <>
      <Button onClick={onClose}>{t.cancel}</Button>
      <Button variant="primary" disabled={!ready} onClick={submit}>
        {confirm}
      </Button>
    </>
  )
  return (
    <Dialog title={title} description={description} size="small" onClose={onClose} footer={footer}>
      <TextField autoFocus label={label} placeholder={label} value={text} onChange={setText} onSubmit={submit} />
      {children}
    </Dialog>
  )
}
