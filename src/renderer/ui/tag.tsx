import { X } from 'lucide-react'
import type { ReactElement } from 'react'
import { useMessages } from '../i18n/language.ts'
import { commonMessages } from '../i18n/messages.ts'
import styles from './marks.module.css'

/** The same name always gets the same colour. */
export function hueOf(name: string): number {
  return name === 'bug' ? 25 : [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0) * 7) % 360, 7)
}

export function TagDot({ name }: { name: string }): ReactElement {
  return <span className={styles.tagDot} style={{ background: `oklch(0.68 0.15 ${hueOf(name)})` }} />
}

interface TagProps {
  name: string
  onClick?: () => void
  onRemove?: () => void
  tabIndex?: number
}

export function Tag({ name, onClick, onRemove, tabIndex }: TagProps): ReactElement {
  const t = useMessages(commonMessages)
  const content = (
    <>
      <TagDot name={name} />
      <span className="truncate">{name}</span>
    </>
  )
  return onClick ? (
    <button type="button" className={styles.tag} onClick={onClick} tabIndex={tabIndex}>
      {content}
    </button>
  ) : (
    <span className={styles.tag}>
      {content}
      {onRemove && (
        <button type="button" className={styles.remove} aria-label={t.remove(name)} onClick={onRemove}>
          <X size={12} />
        </button>
      )}
    </span>
  )
}
