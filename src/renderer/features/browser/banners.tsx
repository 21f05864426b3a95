import { Radio, Unplug } from 'lucide-react'
import type { ReactElement } from 'react'
import { authorNames, sessionStateNames } from '../../../core/messages/names.ts'
import { useIsOffline } from '../../client/http-transport.ts'
import { useMessages } from '../../i18n/language.ts'
import { useCurrentProject } from '../../stores/projects.ts'
import { openCard } from '../../stores/route.ts'
import { Button } from '../../ui/button.tsx'
import { Banner } from '../../ui/states.tsx'
import styles from './browser.module.css'
import { messages } from './messages.ts'

const SHOWN_ID_LENGTH = 8

export function OfflineNotice(): ReactElement | null {
  const t = useMessages(messages)
  return useIsOffline() ? (
    <Banner icon={Unplug} tone="warning">
      {t.offline}
    </Banner>
  ) : null
}

/** For the views that have no banners. */
export function OfflineStatus(): ReactElement | null {
  const t = useMessages(messages)
  return useIsOffline() ? (
    <span className={styles.offline}>
      <Unplug size={14} />
      {t.disconnected}
    </span>
  ) : null
}

/** Pins the card of the session that `?sid=` names, by its id or the start of it. */
export function FollowedSession(): ReactElement | null {
  const t = useMessages(messages)
  const clients = useMessages(authorNames)
  const states = useMessages(sessionStateNames)
  const project = useCurrentProject()
  const sid = new URLSearchParams(location.search).get('sid')
  if (!sid || !project) return null
  const shortId = sid.slice(0, SHOWN_ID_LENGTH)
  const session = project.sessions.find(({ id }) => id === sid) ?? project.sessions.find(({ id }) => id.startsWith(sid))
  if (!session) return <Banner icon={Radio}>{t.waiting(shortId)}</Banner>
  const pulse = project.pulses.find((candidate) => candidate.session.id === session.id)
  const progress = pulse?.progress.total && `${pulse.progress.done}/${pulse.progress.total}`
  const facts = [t.following(clients[session.client], shortId), states[session.state], progress]
  const open = pulse && (
    <Button size="small" onClick={() => openCard(pulse.cardId)}>
      {t.openCard}
    </Button>
  )
  return (
    <Banner icon={Radio} tone={session.state === 'needs-you' ? 'warning' : 'info'} actions={open}>
      <strong>{pulse ? `#${pulse.num} ${pulse.title}` : t.noCard}</strong> · {facts.filter(Boolean).join(' · ')}
    </Banner>
  )
}
