import { Check, ChevronRight } from 'lucide-react'
import { DropdownMenu as Radix } from 'radix-ui'
import type { ReactElement, ReactNode } from 'react'
import { classes } from './classes.ts'
import { Kbd } from './kbd.tsx'
import styles from './layers.module.css'

interface MenuProps extends Pick<Radix.DropdownMenuProps, 'open' | 'onOpenChange'> {
  trigger: ReactElement
  align?: 'start' | 'center' | 'end'
  children: ReactNode
}

/** An item may have put the focus in a field or a dialog, where it must stay. */
function keepMovedFocus(event: Event): void {
  if (document.activeElement !== document.body) event.preventDefault()
}

export function Menu({ trigger, align = 'start', children, ...state }: MenuProps): ReactElement {
  return (
    <Radix.Root modal={false} {...state}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          className={styles.menu}
          align={align}
          sideOffset={4}
          collisionPadding={8}
          loop
          onCloseAutoFocus={keepMovedFocus}
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  )
}

interface MenuItemProps {
  icon?: ReactNode
  keys?: string | undefined
  danger?: boolean
  disabled?: boolean
  /** Makes it one of a set of choices. */
  checked?: boolean
  onSelect: () => unknown
  children: ReactNode
}

export function MenuItem({ icon, keys, danger, checked, children, ...rest }: MenuItemProps): ReactElement {
  const choice = checked !== undefined && { role: 'menuitemradio', 'aria-checked': checked }
  return (
    <Radix.Item className={classes(styles.item, danger && styles.danger)} {...choice} {...rest}>
      {icon}
      <span className={classes('truncate', styles.itemText)}>{children}</span>
      {keys && (
        <span aria-hidden>
          <Kbd keys={keys} />
        </span>
      )}
      {checked && <Check />}
    </Radix.Item>
  )
}

export function Submenu(props: { label: string; icon?: ReactNode; children: ReactNode }): ReactElement {
  return (
    <Radix.Sub>
      <Radix.SubTrigger className={styles.item}>
        {props.icon}
        <span className={styles.itemText}>{props.label}</span>
        <ChevronRight />
      </Radix.SubTrigger>
      <Radix.Portal>
        <Radix.SubContent className={styles.menu} sideOffset={4} alignOffset={-4} collisionPadding={8} loop>
          {props.children}
        </Radix.SubContent>
      </Radix.Portal>
    </Radix.Sub>
  )
}

export const MenuSeparator = (): ReactElement => <Radix.Separator className={styles.separator} />
