import { ChevronRight } from 'lucide-react'
import { type ReactElement, useEffect, useState } from 'react'
import type { ClientStatus, FileChange, SetupPlan } from '../../../api/operations/agent.ts'
import { SETUP_MESSAGES } from '../../../core/agents/setup-messages.ts'
import { CLIENT_NAMES, hasHooks } from '../../../core/agents/setup-terms.ts'
import { describeProblem, type ProblemData } from '../../../core/problem.ts'
import { attempt, call } from '../../client/call.ts'
import { useMessages } from '../../i18n/language.ts'
import { commonMessages } from '../../i18n/messages.ts'
import { type DialogProps, openDialog } from '../../stores/dialogs.ts'
import { showToast } from '../../stores/toasts.ts'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { SettingRow } from '../../ui/setting-row.tsx'
import { ErrorState, LoadingState } from '../../ui/states.tsx'
import { Switch } from '../../ui/toggles.tsx'
import styles from './agents.module.css'
import { actionNames, messages } from './messages.ts'
import { declineInvitation, loadClients } from './store.ts'

function Change({ file, action, purposes, diff }: FileChange): ReactElement {
  const actions = useMessages(actionNames)
  const setup = useMessages(SETUP_MESSAGES)
  return (
    <details className={styles.change}>
      <summary>
        <ChevronRight size={14} />
        <div>
          <div className={styles.purpose}>{purposes.map((purpose) => setup.purposes[purpose]).join(' · ')}</div>
          <div className={styles.path}>{file}</div>
        </div>
        <span className={styles.action} data-action={action}>
          {actions[action]}
        </span>
      </summary>
      <pre>
        {[...diff.entries()].map(([position, line]) => (
          <div key={position} data-sign={line[0]}>
            {line}
          </div>
        ))}
      </pre>
    </details>
  )
}

function NextSteps({ plan, onClose }: DialogProps & { plan: SetupPlan }): ReactElement {
  const t = useMessages(messages)
  const { nextSteps } = useMessages(SETUP_MESSAGES)
  const footer = (
    <Button variant="primary" data-autofocus onClick={onClose}>
      {t.done}
    </Button>
  )
  return (
    <Dialog title={t.connectedTitle(CLIENT_NAMES[plan.client])} size="small" footer={footer} onClose={onClose}>
      <div className={styles.steps}>
        {plan.nextSteps.map((step) => (
          <p key={step}>{nextSteps[step]}</p>
        ))}
      </div>
    </Dialog>
  )
}

interface SetupDialogProps extends DialogProps {
  status: ClientStatus
  remove: boolean
}

function SetupDialog({ status: { client, mcp: hadMcp }, remove, onClose }: SetupDialogProps): ReactElement {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const [request, setRequest] = useState({ client, remove, mcp: hadMcp })
  const [shown, setShown] = useState<{ request: object; plan?: SetupPlan; problem?: ProblemData }>()
  const [isApplying, setApplying] = useState(false)
  const [applied, setApplied] = useState<SetupPlan>()
  const name = CLIENT_NAMES[client]
  const plan = shown?.plan
  const planAgain = (): void => setRequest({ ...request })

  useEffect(() => {
    let isWanted = true
    call('agent.plan', request, null).then(
      (made) => isWanted && setShown({ request, plan: made }),
      (error) => isWanted && setShown({ request, problem: describeProblem(error) }),
    )
    return () => {
      isWanted = false
    }
  }, [request])

  async function apply({ fingerprint }: SetupPlan): Promise<void> {
    setApplying(true)
    const outcome = await attempt('agent.apply', { ...request, fingerprint }, null)
    await loadClients()
    setApplying(false)
    if (!outcome) planAgain()
    else if (!remove) setApplied(outcome)
    else {
      declineInvitation()
      showToast({ title: t.removed(name), tone: 'success' })
      onClose()
    }
  }

  if (applied) return <NextSteps plan={applied} onClose={onClose} />
  const isReady = !!plan?.changes.length && shown?.request === request && !isApplying
  const footer = (
    <>
      <Button onClick={onClose}>{common.cancel}</Button>
      <Button variant={remove ? 'danger' : 'primary'} disabled={!isReady} onClick={() => plan && apply(plan)}>
        {remove ? t.remove : t.connect}
      </Button>
    </>
  )
  return (
    <Dialog
      title={(remove ? t.removeTitle : t.connectTitle)(name)}
      description={remove ? t.removeText : t.connectText}
      footer={footer}
      onClose={onClose}
    >
      {!remove && hasHooks(client) && (
        <SettingRow title={t.withMcp} description={t.mcpText}>
          <Switch label={t.withMcp} checked={request.mcp} onChange={(mcp) => setRequest({ ...request, mcp })} />
        </SettingRow>
      )}
      {!shown && <LoadingState />}
      {shown?.problem && <ErrorState problem={shown.problem} onRetry={planAgain} />}
      {plan?.changes.length === 0 && <p className={styles.lead}>{t.nothingToChange}</p>}
      <div>
        {plan?.changes.map((change) => (
          <Change key={change.file} {...change} />
        ))}
      </div>
    </Dialog>
  )
}

/** Shows what connecting or removing the client changes, and does it on the user's word. */
export const openSetup = (status: ClientStatus, remove = false): Promise<void> =>
  openDialog(SetupDialog, { status, remove })
