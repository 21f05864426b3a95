import { Check } from 'lucide-react'
import { Checkbox as RadixCheckbox, Switch as RadixSwitch } from 'radix-ui'
import type { ReactElement } from 'react'
import styles from './controls.module.css'

interface ToggleProps {
  /** Its accessible name. Leave it out inside a `label` element. */
  label?: string
  id?: string
  checked: boolean
  disabled?: boolean
  onChange: (checked: boolean) => unknown
}

export function Switch({ label, onChange, ...rest }: ToggleProps): ReactElement {
  return (
    <RadixSwitch.Root className={styles.switch} aria-label={label} onCheckedChange={onChange} {...rest}>
      <RadixSwitch.Thumb className={styles.thumb} />
    </RadixSwitch.Root>
  )
}

export function Checkbox({ label, onChange, ...rest }: ToggleProps): ReactElement {
  return (
    <RadixCheckbox.Root
      className={styles.checkbox}
      aria-label={label}
      onCheckedChange={(state) => onChange(state === true)}
      {...rest}
    >
      {rest.checked && <Check size={11} />}
    </RadixCheckbox.Root>
  )
}
