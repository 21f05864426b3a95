import { History } from 'lucide-react'
import { type ReactElement, useEffect, useState } from 'react'
import { DEFAULT_REPLAY_DAYS, type HistoryProject } from '../../../api/operations/replay.ts'
import { authorNames } from '../../../core/messages/names.ts'
import { attempt } from '../../client/call.ts'
import { transport } from '../../client/transport.ts'
import { formatAgo } from '../../i18n/dates.ts'
import { useMessages } from '../../i18n/language.ts'
import { useHost } from '../../stores/host.ts'
import { Button } from '../../ui/button.tsx'
import { Select } from '../../ui/select.tsx'
import { Checkbox } from '../../ui/toggles.tsx'
import { replayProjects } from './actions.ts'
import { messages } from './messages.ts'
import styles from './replay.module.css'
import type { Target } from './store.ts'

const PERIODS = [DEFAULT_REPLAY_DAYS, 7, 14, 30]

export type Candidate = Target & Partial<HistoryProject>

interface HistorySearch {
  days: number
  setDays: (days: number) => void
  /** Undefined until the logs have been read. */
  found: HistoryProject[] | undefined
}

export function useHistorySearch(): HistorySearch {
  const [days, setDays] = useState(DEFAULT_REPLAY_DAYS)
  const mayLook = transport.desktop !== null && !useHost.getState().demo
  const [found, setFound] = useState<HistoryProject[] | undefined>(mayLook ? undefined : [])
  useEffect(() => {
    let wanted = true
    if (mayLook) void attempt('replay.projects', { days }, null).then((projects) => wanted && setFound(projects ?? []))
    return () => {
      wanted = false
    }
  }, [days, mayLook])
  return { days, setDays, found }
}

function Activity({ sessions, clients = [], lastActiveAt }: Candidate): ReactElement | null {
  const t = useMessages(messages)
  const names = useMessages(authorNames)
  if (!sessions || !lastActiveAt) return transport.desktop && <span className={styles.activity}>{t.noSessions}</span>
  return (
    <span className={styles.activity}>
      <span>{`${t.sessions(sessions)} · ${formatAgo(lastActiveAt)}`}</span>
      <span>{clients.map((client) => names[client]).join(', ')}</span>
    </span>
  )
}

interface ChooserProps extends Pick<HistorySearch, 'days' | 'setDays'> {
  /** The first is chosen to begin with. */
  candidates: Candidate[]
  onStart?: () => void
}

export function Chooser({ candidates, days, setDays, onStart }: ChooserProps): ReactElement {
  const t = useMessages(messages)
  const [roots, setRoots] = useState(candidates.slice(0, 1).map(({ root }) => root))
  const chosen = candidates.filter(({ root }) => roots.includes(root))
  const start = (): void => {
    onStart?.()
    void replayProjects(chosen, days)
  }
  return (
    <div className={styles.chooser}>
      <ul className={styles.projects} aria-label={t.projects}>
        {candidates.map((candidate, index) => {
          const { root, name, hasBoard } = candidate
          const toggle = (on: boolean): void =>
            setRoots(on ? [...roots, root] : roots.filter((other) => other !== root))
          return (
            <li key={root}>
              <label htmlFor={`replay-${index}`}>
                <Checkbox id={`replay-${index}`} checked={roots.includes(root)} onChange={toggle} />
                <span className={styles.identity}>
                  <span className="truncate">
                    {name}
                    {hasBoard === false && <small>{t.newBoard}</small>}
                  </span>
                  <span className="truncate" title={root}>
                    {root}
                  </span>
                </span>
                <Activity {...candidate} />
              </label>
            </li>
          )
        })}
      </ul>
      <div className={styles.controls}>
        <Select
          label={t.period}
          value={days}
          options={PERIODS.map((value) => ({ value, label: t.days(value) }))}
          onChange={setDays}
        />
        <Button
          variant={onStart ? 'primary' : 'secondary'}
          icon={History}
          disabled={chosen.length === 0}
          onClick={start}
        >
          {t.start(chosen.length)}
        </Button>
      </div>
    </div>
  )
}
