import { type ReactElement, useState } from 'react'
import type { SyncActivity, SyncStatus } from '../../../api/operations/sync.ts'
import { attempt, call, showProblem } from '../../client/call.ts'
import { useQuery } from '../../client/use-query.ts'
import { formatMoment, formatTime } from '../../i18n/dates.ts'
import { useMessages } from '../../i18n/language.ts'
import { useBoard } from '../../stores/board.ts'
import { openDialog } from '../../stores/dialogs.ts'
import { Button } from '../../ui/button.tsx'
import { Note, ProblemNote } from '../../ui/problem-note.tsx'
import { Select } from '../../ui/select.tsx'
import { SettingRow } from '../../ui/setting-row.tsx'
import { ErrorState, LoadingState } from '../../ui/states.tsx'
import { Switch } from '../../ui/toggles.tsx'
import { ConsentDialog } from './consent-dialog.tsx'
import { messages } from './messages.ts'
import { useSync } from './store.ts'
import styles from './sync.module.css'
import { titles } from './titles.ts'

function Troubles({ activity: { problem, retryAt, skipped } }: { activity: SyncActivity }): ReactElement {
  const t = useMessages(messages)
  return (
    <div className={styles.troubles}>
      {problem && <ProblemNote problem={problem}>{retryAt && <p>{t.retry(formatTime(retryAt))}</p>}</ProblemNote>}
      {skipped.length > 0 && (
        <Note title={t.skipped(skipped.length)}>
          <p>{skipped.map(({ path, reason }) => `${path}: ${reason}`).join('\n')}</p>
        </Note>
      )}
    </div>
  )
}

function Controls({ status, reload }: { status: SyncStatus; reload: () => void }): ReactElement {
  const t = useMessages(messages)
  const { syncNow } = useMessages(titles)
  const project = useBoard((board) => board.project)
  const { activity } = useSync()
  const { remotes, background, isRepository } = status
  const [wish, setWish] = useState((remotes.find(({ name }) => name === 'origin') ?? remotes[0])?.name ?? null)
  const [busy, setBusy] = useState(false)
  const isOn = status.remote !== null || background
  const chosen = isOn ? status.remote : wish
  const remoteNamed = (wanted: string | null): SyncStatus['remotes'][number] | undefined =>
    remotes.find(({ name }) => name === wanted)

  async function act(work: () => Promise<unknown>): Promise<void> {
    setBusy(true)
    try {
      await work()
    } finally {
      setBusy(false)
      reload()
    }
  }

  /** A remote is always agreed to in the dialog, also one that was agreed to before. */
  function start(name: string | null): Promise<unknown> {
    const remote = remoteNamed(name)
    const onAgree = (): Promise<void> =>
      act(async () => {
        if (!remote) await call('sync.turnOff', {}, project)
        await call('sync.run', remote ? { remote: remote.name, yes: true } : { local: true }, project)
        await call('sync.setBackground', { background: true }, project)
      })
    return remote ? openDialog(ConsentDialog, { remote, onAgree }) : onAgree().catch(showProblem)
  }

  const syncedAt = activity?.syncedAt ?? status.syncedAt
  const needsConsent = activity?.state === 'needs-consent'
  return (
    <>
      <SettingRow title={t.switch} description={isRepository ? t.switchText : t.noRepository}>
        <Switch
          label={t.switch}
          checked={isOn}
          disabled={busy || !(isRepository || isOn)}
          onChange={(on) => (on ? start(chosen) : act(() => attempt('sync.turnOff', {}, project)))}
        />
      </SettingRow>
      {isRepository && (
        <SettingRow title={t.remote} description={chosen === null ? t.localText : remoteNamed(chosen)?.url}>
          <Select
            label={t.remote}
            value={chosen}
            disabled={busy}
            options={[...remotes.map(({ name }) => ({ value: name, label: name })), { value: null, label: t.local }]}
            onChange={(name) => (isOn ? name !== chosen && start(name) : setWish(name))}
          />
        </SettingRow>
      )}
      {status.remote !== null && (
        <SettingRow title={t.background} description={t.backgroundText}>
          <Switch
            label={t.background}
            checked={background}
            onChange={(on) => act(() => attempt('sync.setBackground', { background: on }, project))}
          />
        </SettingRow>
      )}
      {isOn && (
        <SettingRow
          title={activity ? t[activity.state] : syncNow}
          description={syncedAt ? t.last(formatMoment(syncedAt)) : t.never}
        >
          <Button
            variant={needsConsent ? 'primary' : 'secondary'}
            disabled={busy}
            onClick={() => (needsConsent ? start(chosen) : act(() => attempt('sync.now', {}, project)))}
          >
            {needsConsent ? t.review : syncNow}
          </Button>
        </SettingRow>
      )}
      {activity && <Troubles activity={activity} />}
    </>
  )
}

export function SyncSection(): ReactElement {
  const { data, problem, reload } = useQuery('sync.status', {})
  if (problem) return <ErrorState problem={problem} onRetry={reload} />
  return data ? <Controls status={data} reload={reload} /> : <LoadingState />
}
