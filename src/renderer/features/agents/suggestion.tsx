import { Bot, FolderPlus } from 'lucide-react'
import { type ReactElement, useEffect } from 'react'
import type { BoardOffer, ClientStatus } from '../../../api/operations/agent.ts'
import { CLIENT_NAMES } from '../../../core/agents/setup-terms.ts'
import { authorNames } from '../../../core/messages/names.ts'
import { attempt } from '../../client/call.ts'
import { useMessages } from '../../i18n/language.ts'
import { addProject } from '../../shell/project-actions.ts'
import { useHost } from '../../stores/host.ts'
import { useProjects } from '../../stores/projects.ts'
import { Button } from '../../ui/button.tsx'
import { Banner } from '../../ui/states.tsx'
import { openSettings } from '../settings/open.ts'
import styles from './agents.module.css'
import { messages } from './messages.ts'
import { openSetup } from './setup-dialog.tsx'
import { declineInvitation, loadClients, loadOffers, useAgents } from './store.ts'

function Offer({ root, client }: BoardOffer): ReactElement {
  const t = useMessages(messages)
  const names = useMessages(authorNames)
  const actions = (
    <>
      <Button size="small" onClick={() => addProject(root).then(loadOffers)}>
        {t.startBoard}
      </Button>
      <Button
        size="small"
        variant="ghost"
        onClick={() => attempt('agent.dismissOffer', { root }, null).then(loadOffers)}
      >
        {t.decline}
      </Button>
    </>
  )
  return (
    <Banner icon={FolderPlus} actions={actions}>
      {t.offer(names[client], root)}
    </Banner>
  )
}

function Invitation({ found }: { found: ClientStatus[] }): ReactElement {
  const t = useMessages(messages)
  const only = found.length === 1 ? found[0] : undefined
  const actions = (
    <>
      <Button size="small" onClick={() => (only ? openSetup(only) : openSettings('agents'))}>
        {t.connect}
      </Button>
      <Button size="small" variant="ghost" onClick={declineInvitation}>
        {t.decline}
      </Button>
    </>
  )
  return (
    <Banner icon={Bot} actions={actions}>
      {only ? t.invite(CLIENT_NAMES[only.client]) : t.inviteAny}
    </Banner>
  )
}

/** One suggestion at most: a board for a folder where an agent worked, or else a first agent to connect. */
export function Suggestion(): ReactElement | null {
  const isDemo = useHost(({ demo }) => demo)
  const projectCount = useProjects(({ projects }) => projects.length)
  const hasSessions = useProjects(({ projects }) => projects.some(({ sessions }) => sessions.length > 0))
  const { clients, offers, isInvitationDeclined } = useAgents()
  const mayInvite = !isDemo && !isInvitationDeclined && !hasSessions

  useEffect(() => {
    if (mayInvite && !clients) void loadClients()
  }, [mayInvite, clients])

  // A new project may be the folder on offer.
  useEffect(() => {
    if (isDemo) return undefined
    void loadOffers()
    window.addEventListener('focus', loadOffers)
    return () => window.removeEventListener('focus', loadOffers)
  }, [isDemo, projectCount])

  if (offers[0]) return <Offer {...offers[0]} />
  const found = clients?.filter((client) => client.found) ?? []
  const isNoneConnected = found.length > 0 && found.every(({ state }) => state === 'absent')
  return mayInvite && isNoneConnected ? <Invitation found={found} /> : null
}

export const FirstRunSuggestion = (): ReactElement => (
  <div className={styles.firstRun}>
    <Suggestion />
  </div>
)
