import type { ReactElement } from 'react'
import { IS_MAC } from './keys.ts'
import styles from './marks.module.css'

const SYMBOLS: Record<string, string> = {
  mod: IS_MAC ? '⌘' : 'Ctrl',
  alt: IS_MAC ? '⌥' : 'Alt',
  shift: IS_MAC ? '⇧' : 'Shift',
  enter: '↵',
  escape: 'Esc',
  delete: 'Del',
  arrowup: '↑',
  arrowdown: '↓',
  arrowleft: '←',
  arrowright: '→',
}

/** `keys` is written as in `Command.keys`. */
export function Kbd({ keys }: { keys: string }): ReactElement {
  return (
    <span className={styles.keys}>
      {[...new Set(keys.split(/[+ ]/))].map((key) => (
        <kbd key={key}>{SYMBOLS[key] ?? key}</kbd>
      ))}
    </span>
  )
}
