import { CircleAlert, Clock, GitMerge, Play, ShieldAlert } from 'lucide-react'
import type { ReactElement } from 'react'
import type { Card } from '../../../core/board/model.ts'
import { useMessages } from '../../i18n/language.ts'
import styles from './badge.module.css'
import { type Standing, standingOf, useDispatch } from './store.ts'
import { titles } from './titles.ts'

const ICONS = { queued: Clock, running: Play, review: GitMerge, blocked: CircleAlert, lapsed: ShieldAlert }

export function StandingMark({ standing }: { standing: Standing }): ReactElement {
  const t = useMessages(titles)
  const Icon = ICONS[standing]
  return (
    <span className={styles.badge} data-dispatch={standing}>
      <Icon size={11} />
      {t[standing]}
    </span>
  )
}

export function DispatchBadge({ card }: { card: Card }): ReactElement | null {
  const standing = useDispatch(({ entries }) => {
    const entry = entries.get(card.id)
    return entry && standingOf(entry)
  })
  return standing ? <StandingMark standing={standing} /> : null
}
