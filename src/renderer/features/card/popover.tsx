import { Popover as Radix } from 'radix-ui'
import { type ReactElement, type ReactNode, useState } from 'react'
import { keepOpenForField } from '../../ui/keys.ts'
import styles from './pickers.module.css'

interface PopoverProps {
  label: string
  trigger: ReactElement
  children: (close: () => void) => ReactNode
}

export function Popover({ label, trigger, children }: PopoverProps): ReactElement {
  const [open, setOpen] = useState(false)
  return (
    <Radix.Root open={open} onOpenChange={setOpen}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          className={styles.popover}
          aria-label={label}
          align="start"
          sideOffset={4}
          collisionPadding={16}
          onEscapeKeyDown={keepOpenForField}
        >
          {children(() => setOpen(false))}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  )
}
