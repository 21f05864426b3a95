import { Bot, CalendarDays, X } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import { priorityNames } from '../../../../core/messages/names.ts'
import { formatNearDay } from '../../../i18n/dates.ts'
import { useMessages } from '../../../i18n/language.ts'
import { commonMessages } from '../../../i18n/messages.ts'
import { Button } from '../../../ui/button.tsx'
import { PriorityIcon } from '../../../ui/icons.tsx'
import { TagDot } from '../../../ui/tag.tsx'
import styles from '../board.module.css'
import type { Layout } from '../state/layout.ts'
import { sessionName } from '../state/sessions.ts'
import { knownSessions } from './filter-menu.tsx'
import { changeFilter, clearFilter, isFiltering, toggleTag, useFilter } from './filter-state.ts'
import { filterMessages } from './messages.ts'

function Chip({ icon, text, onRemove }: { icon: ReactNode; text: string; onRemove: () => void }): ReactElement {
  const t = useMessages(commonMessages)
  return (
    <Button size="small" className={styles.chip} aria-label={t.remove(text)} onClick={onRemove}>
      {icon}
      <span className="truncate">{text}</span>
      <X size={12} />
    </Button>
  )
}

const nameOf = (id: string): string =>
  sessionName(knownSessions().find((known) => known.id === id)?.client ?? 'agent', id)

function nameRange(since: string | undefined, until: string | undefined): string {
  const first = since ? formatNearDay(since) : '…'
  const last = formatNearDay(until ? Date.parse(until) - 1 : Date.now())
  return first === last ? first : `${first} – ${last}`
}

/** What narrows the board now, each part with a way to take it off. */
export function FilterBar({ layout }: { layout: Layout }): ReactElement | null {
  const t = useMessages(filterMessages)
  const priorities = useMessages(priorityNames)
  const { filter } = useFilter()
  if (!isFiltering(filter)) return null
  const { tags, priority, session, since, until } = filter
  return (
    <section className={styles.filters} aria-label={t.filters}>
      {tags?.map((tag) => (
        <Chip key={tag} icon={<TagDot name={tag} />} text={tag} onRemove={() => toggleTag(tag)} />
      ))}
      {priority !== undefined && (
        <Chip
          icon={<PriorityIcon priority={priority} size={13} />}
          text={priorities[priority ?? 'none']}
          onRemove={() => changeFilter({ priority: undefined })}
        />
      )}
      {session && (
        <Chip icon={<Bot size={13} />} text={nameOf(session)} onRemove={() => changeFilter({ session: undefined })} />
      )}
      {(since || until) && (
        <Chip
          icon={<CalendarDays size={13} />}
          text={nameRange(since, until)}
          onRemove={() => changeFilter({ since: undefined, until: undefined })}
        />
      )}

      <span className={styles.matches} role="status">
        {t.matches(
          layout.cards.size,
          layout.columns.some(({ more }) => more),
        )}
      </span>
      <Button variant="ghost" size="small" onClick={clearFilter}>
        {t.clear}
      </Button>
    </section>
  )
}
