import type { ReactElement } from 'react'
import type { Progress } from '../../core/board/subtask-tree.ts'
import { useMessages } from '../i18n/language.ts'
import { commonMessages } from '../i18n/messages.ts'
import styles from './marks.module.css'

const shareOf = ({ done, total }: Progress): number => (total > 0 ? done / total : 0)

/** As wide as its container. */
export function ProgressBar(progress: Progress & { label?: string }): ReactElement {
  const t = useMessages(commonMessages)
  const { done, total, label = t.progress(done, total) } = progress
  return (
    <span className={styles.bar} role="progressbar" aria-label={label} aria-valuenow={done} aria-valuemax={total}>
      <span style={{ scale: `${shareOf(progress)} 1` }} />
    </span>
  )
}

/** A small ring with `2/4` beside it. */
export function ProgressRing(progress: Progress): ReactElement {
  const t = useMessages(commonMessages)
  const { done, total } = progress
  return (
    <span className={styles.ring} role="img" aria-label={t.progress(done, total)}>
      <svg width="12" height="12" viewBox="0 0 12 12" aria-hidden="true">
        <circle cx="6" cy="6" r="4.75" />
        <circle cx="6" cy="6" r="4.75" pathLength={1} strokeDasharray={`${shareOf(progress)} 1`} />
      </svg>
      {done}/{total}
    </span>
  )
}
