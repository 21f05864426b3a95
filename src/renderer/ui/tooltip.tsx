import { Tooltip as Radix } from 'radix-ui'
import type { ReactElement, ReactNode } from 'react'
import { Kbd } from './kbd.tsx'
import styles from './layers.module.css'

interface TooltipProps {
  content: ReactNode
  keys?: string | undefined
  side?: 'top' | 'right' | 'bottom' | 'left'
  /** Shows it without waiting for the pointer. */
  open?: boolean
  children: ReactElement
}

export function Tooltip({ content, keys, side = 'bottom', open, children }: TooltipProps): ReactElement {
  return (
    <Radix.Root open={open}>
      {/* Not on focus: a tooltip that a closing menu or opening dialog brings up would take the next Escape. */}
      <Radix.Trigger asChild onFocus={(event) => event.preventDefault()}>
        {children}
      </Radix.Trigger>
      <Radix.Portal>
        <Radix.Content className={styles.tooltip} side={side} sideOffset={6} collisionPadding={8}>
          {content}
          {keys && <Kbd keys={keys} />}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  )
}
