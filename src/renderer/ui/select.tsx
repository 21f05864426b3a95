import { ChevronDown } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import { Button } from './button.tsx'
import { classes } from './classes.ts'
import styles from './controls.module.css'
import { Menu, MenuItem } from './menu.tsx'

export interface Option<Value> {
  value: Value
  label: string
  icon?: ReactNode
}

interface SelectProps<Value> {
  /** What is being chosen, for assistive technology. */
  label: string
  value: Value
  options: readonly Option<Value>[]
  onChange: (value: Value) => unknown
  variant?: 'secondary' | 'ghost'
  disabled?: boolean
  className?: string | undefined
}

export function Select<Value>(props: SelectProps<Value>): ReactElement {
  const { label, value, options, onChange, className, ...look } = props
  const chosen = options.find((option) => option.value === value)
  const trigger = (
    <Button aria-label={`${label}: ${chosen?.label ?? ''}`} className={classes(styles.select, className)} {...look}>
      {chosen?.icon}
      <span className="truncate">{chosen?.label ?? label}</span>
      <ChevronDown size={14} />
    </Button>
  )
  return (
    <Menu trigger={trigger}>
      {options.map((option) => (
        <MenuItem
          key={String(option.value)}
          icon={option.icon}
          checked={option === chosen}
          onSelect={() => onChange(option.value)}
        >
          {option.label}
        </MenuItem>
      ))}
    </Menu>
  )
}
