import type { ReactElement } from 'react'
import type { SessionState } from '../../core/board/session.ts'
import { sessionStateNames } from '../../core/messages/names.ts'
import { useMessages } from '../i18n/language.ts'
import styles from './marks.module.css'

/** `decorative` where the state is also written beside it. */
export function PulseDot({ state, decorative }: { state: SessionState; decorative?: boolean }): ReactElement {
  const names = useMessages(sessionStateNames)
  return (
    <span className={styles.pulse} data-state={state} role="img" aria-label={names[state]} aria-hidden={decorative} />
  )
}
