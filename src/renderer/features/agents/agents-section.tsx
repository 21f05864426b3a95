import { CircleCheck, CircleX, TriangleAlert } from 'lucide-react'
import { type ReactElement, useEffect, useState } from 'react'
import type { ClientStatus } from '../../../api/operations/agent.ts'
import { SETUP_MESSAGES } from '../../../core/agents/setup-messages.ts'
import { CLIENT_NAMES, FINDING_LEVELS, type Finding } from '../../../core/agents/setup-terms.ts'
import { attempt } from '../../client/call.ts'
import { useMessages } from '../../i18n/language.ts'
import { useHost } from '../../stores/host.ts'
import { Button } from '../../ui/button.tsx'
import { SettingRow } from '../../ui/setting-row.tsx'
import { ErrorState, LoadingState } from '../../ui/states.tsx'
import styles from './agents.module.css'
import { levelNames, messages, stateNames } from './messages.ts'
import { openSetup } from './setup-dialog.tsx'
import { loadClients, useAgents } from './store.ts'

const LEVEL_ICONS = { ok: CircleCheck, warning: TriangleAlert, failed: CircleX }

function FindingItem({ client, kind, detail }: Finding): ReactElement {
  const levels = useMessages(levelNames)
  const [text, fix] = useMessages(SETUP_MESSAGES).findings[kind](client)
  const level = FINDING_LEVELS[kind]
  const Icon = LEVEL_ICONS[level]
  return (
    <li data-level={level}>
      <Icon size={14} role="img" aria-hidden={false} aria-label={levels[level]} />
      <div>
        {text}
        {level !== 'ok' && detail && <p className={styles.path}>{detail}</p>}
        {fix && <p>→ {fix}</p>}
      </div>
    </li>
  )
}

function ClientRow({ status }: { status: ClientStatus }): ReactElement {
  const t = useMessages(messages)
  const states = useMessages(stateNames)
  const { client, state, found, mcp, problem } = status
  const [findings, setFindings] = useState<Finding[] | 'checking'>()
  const isInstalled = state === 'connected' || state === 'outdated'
  const needsUpdate =
    state === 'outdated' || (Array.isArray(findings) && findings.some(({ kind }) => kind.endsWith('Fails')))
  const word = state === 'absent' && !found ? 'notFound' : state === 'connected' && mcp ? 'withMcp' : state

  async function check(): Promise<void> {
    if (findings === 'checking') return
    setFindings('checking')
    setFindings(await attempt('agent.doctor', { client }, null))
  }

  const change = (remove: boolean): Promise<void> => openSetup(status, remove).then(() => setFindings(undefined))
  const description = (
    <span className={styles.state} data-state={state}>
      {states[word]}
    </span>
  )
  return (
    <section className={styles.client} aria-label={CLIENT_NAMES[client]}>
      <SettingRow title={CLIENT_NAMES[client]} description={description}>
        <div className={styles.buttons}>
          {needsUpdate && <Button onClick={() => change(false)}>{t.update}</Button>}
          {isInstalled && <Button onClick={check}>{t.check}</Button>}
          <Button variant={isInstalled ? 'ghost' : 'secondary'} onClick={() => change(isInstalled)}>
            {isInstalled ? t.remove : t.connect}
          </Button>
        </div>
      </SettingRow>
      {problem && <p className={styles.fault}>{problem.message}</p>}
      <div aria-live="polite">
        {findings && (
          <ul className={styles.findings}>
            {findings === 'checking' ? (
              <li>{t.checking}</li>
            ) : (
              findings.map((finding) => <FindingItem key={finding.kind} {...finding} />)
            )}
          </ul>
        )}
      </div>
    </section>
  )
}

export function AgentsSection(): ReactElement {
  const t = useMessages(messages)
  const isDemo = useHost(({ demo }) => demo)
  const { clients, problem } = useAgents()

  useEffect(() => {
    if (!isDemo) void loadClients()
  }, [isDemo])

  if (isDemo) return <p className={styles.lead}>{t.notInDemo}</p>
  if (problem) return <ErrorState problem={problem} onRetry={loadClients} />
  return (
    <>
      <p className={styles.lead}>{t.lead}</p>
      {clients?.map((status) => <ClientRow key={status.client} status={status} />) ?? <LoadingState />}
    </>
  )
}
