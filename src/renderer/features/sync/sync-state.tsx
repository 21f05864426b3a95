import { CloudAlert, CloudCheck, CloudOff, RefreshCw, ShieldQuestion } from 'lucide-react'
import type { ReactElement } from 'react'
import { explainProblem } from '../../client/explain-problem.ts'
import { formatAgo, useNow } from '../../i18n/dates.ts'
import { useMessages } from '../../i18n/language.ts'
import sidebar from '../../shell/sidebar.module.css'
import { Tooltip } from '../../ui/tooltip.tsx'
import { openSettings } from '../settings/open.ts'
import { messages } from './messages.ts'
import { useSync } from './store.ts'
import styles from './sync.module.css'

const ICONS = {
  syncing: RefreshCw,
  synced: CloudCheck,
  offline: CloudOff,
  'needs-consent': ShieldQuestion,
  failed: CloudAlert,
}

export function SyncState(): ReactElement | null {
  const t = useMessages(messages)
  const now = useNow()
  const { activity } = useSync()
  if (!activity) return null
  const { state, problem, syncedAt } = activity
  const Icon = ICONS[state]
  const ago = syncedAt && formatAgo(syncedAt, now)
  const cause = problem && explainProblem(problem)
  return (
    <Tooltip side="right" content={cause ? (cause.detail ?? cause.title) : ago ? t.last(ago) : t.never}>
      <button
        type="button"
        className={`${sidebar.item} ${styles.state}`}
        data-sync={state}
        onClick={() => openSettings('sync')}
      >
        <Icon size={15} />
        <span className={`truncate ${sidebar.name}`}>{t[state]}</span>
        {state === 'synced' && <span className={sidebar.count}>{ago}</span>}
      </button>
    </Tooltip>
  )
}
