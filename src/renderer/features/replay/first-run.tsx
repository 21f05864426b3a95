import type { ReactElement } from 'react'
import { useMessages } from '../../i18n/language.ts'
import { LoadingState } from '../../ui/states.tsx'
import { Chooser, useHistorySearch } from './chooser.tsx'
import { messages } from './messages.ts'
import styles from './replay.module.css'

export function FirstRunOffer(): ReactElement | null {
  const t = useMessages(messages)
  const { found, ...period } = useHistorySearch()
  if (!found) return <LoadingState label={t.looking} />
  if (found.length === 0) return null
  return (
    <section className={styles.offer} aria-label={t.title}>
      <h2>{t.offer}</h2>
      <p>{t.explanation}</p>
      <Chooser candidates={found} {...period} />
    </section>
  )
}
