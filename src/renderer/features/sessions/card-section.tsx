import type { ReactElement } from 'react'
import type { CardView } from '../../../core/board/card-view.ts'
import { useQuery } from '../../client/use-query.ts'
import { formatAgo, useNow } from '../../i18n/dates.ts'
import { useMessages } from '../../i18n/language.ts'
import { Section, useFew } from '../card/section.tsx'
import { sessionMessages } from './messages.ts'
import { SessionButton } from './session-button.tsx'

const SHOWN = 4

export function CardSection({ card }: { card: CardView }): ReactElement | null {
  const t = useMessages(sessionMessages)
  const now = useNow()
  const { data } = useQuery('memory.cardSessions', { card: card.id })
  const [shown, showAll] = useFew(data?.sessions ?? [], SHOWN)
  if (shown.length === 0) return null
  return (
    <Section title={t.sessions}>
      {shown.map(({ id, title, endedAt }) => (
        <SessionButton key={id} id={id} title={title} remark={formatAgo(endedAt, now)} />
      ))}
      {showAll}
    </Section>
  )
}
