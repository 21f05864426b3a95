import type { CSSProperties, ReactElement } from 'react'
import styles from './marks.module.css'
import { hueOf } from './tag.tsx'

/** The project's initial on a colour of its own. */
export function ProjectBadge({ name }: { name: string }): ReactElement {
  return (
    <span
      className={styles.badge}
      style={{ '--hue': hueOf(name) } as CSSProperties}
      data-initial={[...name][0]}
      aria-hidden
    />
  )
}
