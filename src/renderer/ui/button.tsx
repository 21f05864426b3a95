import type { LucideIcon } from 'lucide-react'
import type { ComponentProps, ReactElement } from 'react'
import { classes } from './classes.ts'
import styles from './controls.module.css'
import { Tooltip } from './tooltip.tsx'

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'primary' | 'secondary' | 'ghost' | 'danger'
  size?: 'small' | 'medium' | 'large'
  icon?: LucideIcon | undefined
}

export function Button({
  variant = 'secondary',
  size = 'medium',
  icon: Icon,
  className,
  children,
  ...rest
}: ButtonProps): ReactElement {
  return (
    <button type="button" className={classes(styles.button, styles[variant], styles[size], className)} {...rest}>
      {Icon && <Icon size={size === 'small' ? 14 : 15} />}
      {children}
    </button>
  )
}

interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  icon: LucideIcon
  /** Its accessible name and its tooltip. */
  label: string
  keys?: string
}

export function IconButton({ label, keys, className, ...rest }: IconButtonProps): ReactElement {
  return (
    <Tooltip content={label} keys={keys}>
      <Button variant="ghost" aria-label={label} className={classes(styles.square, className)} {...rest} />
    </Tooltip>
  )
}
