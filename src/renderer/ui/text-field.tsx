import type { ChangeEvent, ComponentProps, KeyboardEvent, ReactElement } from 'react'
import { classes } from './classes.ts'
import styles from './controls.module.css'
import { type FieldKeys, handleFieldKey, isComposing } from './keys.ts'

interface OwnProps extends FieldKeys {
  /** Its accessible name. */
  label: string
  onChange?: (value: string) => void
  /** No border or background: it looks like the text around it. */
  plain?: boolean
}

type FieldProps<Tag extends 'input' | 'textarea'> = OwnProps & Omit<ComponentProps<Tag>, keyof OwnProps>
type Field = HTMLInputElement & HTMLTextAreaElement

function elementProps(props: FieldProps<'input'> | FieldProps<'textarea'>): object {
  const { label, onChange, onSubmit, onCancel, submitOn, onKeyDown, plain, className, ...rest } = props
  return {
    ...rest,
    'aria-label': label,
    'data-handles-escape': onCancel && '',
    'data-autofocus': rest.autoFocus ? '' : undefined,
    className: classes(styles.field, !plain && styles.boxed, className),
    onChange: (event: ChangeEvent<Field>) => onChange?.(event.target.value),
    onKeyDown: (event: KeyboardEvent<Field>) => {
      if (!isComposing(event)) onKeyDown?.(event)
      handleFieldKey(event, { onSubmit, onCancel, submitOn })
    },
  }
}

export function TextField(props: FieldProps<'input'>): ReactElement {
  return <input type="text" autoComplete="off" {...elementProps(props)} />
}

/** Grows with its text. */
export function TextArea(props: FieldProps<'textarea'>): ReactElement {
  return <textarea {...elementProps({ submitOn: 'mod+enter', ...props })} />
}
