import { Eye, Lock } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { describeProblem, type ProblemData } from '../../../core/problem.ts'
import { useMessages } from '../../i18n/language.ts'
import { commonMessages } from '../../i18n/messages.ts'
import type { DialogProps } from '../../stores/dialogs.ts'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { ProblemNote } from '../../ui/problem-note.tsx'
import { messages } from './messages.ts'
import styles from './sync.module.css'

interface ConsentProps extends DialogProps {
  remote: { name: string; url: string }
  onAgree: () => Promise<unknown>
}

export function ConsentDialog({ remote, onAgree, onClose }: ConsentProps): ReactElement {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const [busy, setBusy] = useState(false)
  const [problem, setProblem] = useState<ProblemData>()

  function agree(): void {
    setBusy(true)
    setProblem(undefined)
    onAgree().then(onClose, (error) => {
      setProblem(describeProblem(error))
      setBusy(false)
    })
  }

  const footer = (
    <>
      <Button onClick={onClose}>{busy ? common.close : common.cancel}</Button>
      <Button variant="primary" disabled={busy} onClick={agree}>
        {busy ? t.syncing : t.agree}
      </Button>
    </>
  )
  return (
    <Dialog title={t.consentTitle(remote.name)} description={t.consentText} onClose={onClose} footer={footer}>
      <div className={styles.consent}>
        <code>{remote.url}</code>
        <h3>
          <Eye size={15} />
          {t.visible}
        </h3>
        <ul>
          <li>{t.visibleCards}</li>
          <li>{t.visiblePrompts}</li>
          <li>{t.visibleNames}</li>
        </ul>
        <h3>
          <Lock size={15} />
          {t.kept}
        </h3>
        <ul>
          <li>{t.keptPrivate}</li>
          <li>{t.keptObserved}</li>
        </ul>
        <p>{t.lasting}</p>
        {problem && <ProblemNote problem={problem} />}
      </div>
    </Dialog>
  )
}
