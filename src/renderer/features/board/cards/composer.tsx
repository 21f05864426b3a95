import { type ReactElement, useLayoutEffect, useRef } from 'react'
import type { Column } from '../../../../core/board/model.ts'
import { useMessages } from '../../../i18n/language.ts'
import { commonMessages } from '../../../i18n/messages.ts'
import { Button } from '../../../ui/button.tsx'
import { TextArea } from '../../../ui/text-field.tsx'
import { messages } from '../messages.ts'
import styles from './card.module.css'
import { changeDraft, submitDraft, useComposerFocus, useDraftText } from './composer-state.ts'

const close = (): void => changeDraft({ column: null })

export function Composer({ column }: { column: Column }): ReactElement {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const text = useDraftText()
  const { request } = useComposerFocus()
  const field = useRef<HTMLTextAreaElement>(null)

  // Before the next key can arrive, and again if a change to the columns has drawn the composer anew.
  useLayoutEffect(() => {
    if (!request || !field.current || document.activeElement === field.current) return
    field.current.focus()
    field.current.setSelectionRange(field.current.value.length, field.current.value.length)
  }, [request])

  function submit(): void {
    field.current?.focus()
    void submitDraft(column)
  }

  return (
    <div className={styles.composer} data-composer>
      <TextArea
        ref={field}
        plain
        label={t.cardTitle}
        placeholder={t.cardTitle}
        value={text}
        submitOn="enter"
        onChange={(typed) => changeDraft({ text: typed })}
        onSubmit={submit}
        onCancel={close}
        onFocus={() => useComposerFocus.setState({ request: {} })}
        onBlur={() => useComposerFocus.setState({ request: null })}
      />
      <div>
        <Button variant="ghost" size="small" onClick={close}>
          {common.close}
        </Button>
        <Button variant="primary" size="small" disabled={!text.trim()} onClick={submit}>
          {common.add}
        </Button>
      </div>
    </div>
  )
}
