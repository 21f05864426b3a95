import { Pencil } from 'lucide-react'
import type { FocusEvent, ReactElement, ReactNode } from 'react'
import { useMessages } from '../../i18n/language.ts'
import { commonMessages } from '../../i18n/messages.ts'
import { Button, IconButton } from '../../ui/button.tsx'
import { classes } from '../../ui/classes.ts'
import { Kbd } from '../../ui/kbd.tsx'
import { TextArea } from '../../ui/text-field.tsx'
import styles from './editors.module.css'
import { Markdown } from './markdown.tsx'
import { cardMessages } from './messages.ts'
import { useOpenCard } from './open-card.ts'
import { Clash, LostTexts } from './other-text.tsx'
import { type StoreText, useTextEdit } from './use-text-edit.ts'

interface LineProps {
  field: string
  label: string
  value: string
  store: StoreText
  placeholder?: string
  /** Emptying it puts the stored text back. */
  required?: boolean
  className?: string | undefined
}

/** One line that is edited where it stands, and stored on Enter or on leaving it. */
export function LineEditor({ field, value, store, required, className, ...rest }: LineProps): ReactElement {
  const { locked } = useOpenCard()
  const edit = useTextEdit(field, value, (text, base) => store(text.trim(), base))
  const finish = (): unknown => (required && !edit.text.trim() ? edit.cancel() : edit.save())
  return (
    <div className={styles.lineEditor}>
      <TextArea
        {...rest}
        plain
        rows={1}
        spellCheck={false}
        submitOn="enter"
        className={classes(styles.line, className)}
        value={edit.text}
        readOnly={locked && !edit.editing}
        onChange={(text) => edit.change(text.replaceAll('\n', ' '))}
        onSubmit={finish}
        onCancel={edit.editing ? edit.cancel : undefined}
        // Turning to another window is not leaving the field.
        onBlur={() => edit.editing && !locked && document.hasFocus() && finish()}
      />
      {edit.clashes && <Clash edit={edit} />}
      <LostTexts field={field} edit={edit} store={store} />
    </div>
  )
}

function caretToEnd({ currentTarget: field, relatedTarget }: FocusEvent<HTMLTextAreaElement>): void {
  if (!relatedTarget && field.selectionEnd === 0) field.setSelectionRange(field.value.length, field.value.length)
}

/** When an editor closes under the keyboard, the focus goes back to the button that opened it. */
function reclaimFocus(button: HTMLButtonElement | null): void {
  if (document.activeElement === document.body) button?.focus({ preventScroll: true })
}

interface TextProps extends Omit<LineProps, 'required'> {
  /** Beside the heading. */
  remark?: ReactNode
}

/** A heading and a Markdown text, which turns into a field. */
export function MarkdownEditor({
  field,
  label,
  value,
  store,
  placeholder,
  remark,
  className,
}: TextProps): ReactElement {
  const t = useMessages(cardMessages)
  const common = useMessages(commonMessages)
  const { locked } = useOpenCard()
  const edit = useTextEdit(field, value, store)
  return (
    <div className={classes(styles.text, className)}>
      <div className={styles.heading}>
        <h3>{label}</h3>
        {remark}
        {!locked && !edit.editing && (
          <IconButton
            ref={edit.takesFocus ? reclaimFocus : undefined}
            size="small"
            icon={Pencil}
            className={styles.pencil}
            label={t.edit(label)}
            onClick={edit.begin}
          />
        )}
      </div>
      {edit.editing ? (
        <>
          <TextArea
            label={label}
            placeholder={placeholder}
            className={styles.area}
            autoFocus={edit.takesFocus}
            value={edit.text}
            onFocus={caretToEnd}
            onChange={edit.change}
            onSubmit={edit.save}
            onCancel={edit.cancel}
          />
          {edit.clashes ? (
            <Clash edit={edit} canKeepBoth />
          ) : (
            <div className={styles.buttons}>
              <span className={styles.hint}>
                {t.markdown} <Kbd keys="mod+enter" />
              </span>
              <Button size="small" variant="ghost" onClick={edit.cancel}>
                {common.cancel}
              </Button>
              <Button size="small" variant="primary" disabled={locked} onClick={edit.save}>
                {common.save}
              </Button>
            </div>
          )}
        </>
      ) : value.trim() ? (
        // biome-ignore lint/a11y/noStaticElementInteractions: a short cut for the pointer; the button above does the same
        <div onDoubleClick={locked ? undefined : edit.begin}>
          <Markdown text={value} />
        </div>
      ) : (
        <button type="button" className={styles.placeholder} tabIndex={-1} disabled={locked} onClick={edit.begin}>
          {locked ? t.none : placeholder}
        </button>
      )}
      <LostTexts field={field} edit={edit} store={store} canKeepBoth />
    </div>
  )
}
