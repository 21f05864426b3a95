import { type ReactElement, useEffect, useState } from 'react'
import type { CardView } from '../../../core/board/card-view.ts'
import type { Spending } from '../../../core/transcripts/spending.ts'
import { call } from '../../client/call.ts'
import { useNow } from '../../i18n/dates.ts'
import { useLanguage, useMessages } from '../../i18n/language.ts'
import { Section } from '../card/section.tsx'
import { messages } from './messages.ts'
import styles from './replay.module.css'

const PARTS = ['input', 'output', 'cacheRead', 'cacheWrite'] as const
const MINUTE_MS = 60_000

/** Counting reads the logs, so it is done when this card changes and each minute that it is held, not for every write. */
function useSpending({ id, updatedAt, claim }: CardView): Spending | null {
  const minute = Math.floor(useNow() / MINUTE_MS)
  const version = `${updatedAt} ${claim ? minute : ''}`
  const [counted, setCounted] = useState<{ id: string; version: string; spending: Spending | null }>()
  useEffect(() => {
    let wanted = true
    void call('replay.tokens', { card: id })
      .catch(() => null)
      .then((spending) => wanted && setCounted({ id, version, spending }))
    return () => {
      wanted = false
    }
  }, [id, version])
  return counted?.id === id ? counted.spending : null
}

export function CardSection({ card }: { card: CardView }): ReactElement | null {
  const t = useMessages(messages)
  const language = useLanguage()
  const spending = useSpending(card)
  if (!spending?.total) return null
  return (
    <Section title={t.tokens}>
      <p className={styles.total}>
        <strong>{spending.total.toLocaleString(language, { notation: 'compact', maximumSignificantDigits: 3 })}</strong>{' '}
        {t.spentIn(spending.sessions)}
      </p>
      <dl className={styles.parts}>
        {PARTS.map((part) => (
          <div key={part}>
            <dt>{t[part]}</dt>
            <dd>{spending[part].toLocaleString(language)}</dd>
          </div>
        ))}
      </dl>
    </Section>
  )
}
