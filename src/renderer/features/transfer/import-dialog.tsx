import { type ReactElement, useCallback, useEffect, useState } from 'react'
import type { FoundBoard, ImportReport } from '../../../api/operations/transfer.ts'
import { describeProblem, type ProblemData } from '../../../core/problem.ts'
import { FORMAT_NAMES } from '../../../core/transfer/report.ts'
import { call, showProblem } from '../../client/call.ts'
import { explainProblem } from '../../client/explain-problem.ts'
import { useMessages } from '../../i18n/language.ts'
import type { DialogProps } from '../../stores/dialogs.ts'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { LoadingState, Spinner } from '../../ui/states.tsx'
import { failureMessages, importMessages } from './messages.ts'
import { ReportView } from './report-view.tsx'
import { type Source, SourcePicker } from './source-picker.tsx'
import styles from './transfer.module.css'

type Step =
  | { name: 'choose'; problem?: ProblemData }
  | { name: 'reading' }
  | { name: 'preview' | 'importing' | 'done'; source: Source; report: ImportReport }

function Failure({ problem }: { problem: ProblemData }): ReactElement {
  const known: Record<string, string | undefined> = useMessages(failureMessages)
  const { title, detail } = explainProblem(problem)
  return (
    <p className={styles.failure} role="alert">
      {known[problem.reason ?? ''] ?? detail ?? title}
    </p>
  )
}

interface ImportDialogProps extends DialogProps {
  project: string
  source: FoundBoard | undefined
}

export function ImportDialog({ project, source: offered, onClose }: ImportDialogProps): ReactElement {
  const t = useMessages(importMessages)
  const [step, setStep] = useState<Step>(offered ? { name: 'reading' } : { name: 'choose' })
  const [typed, setTyped] = useState('')

  const preview = useCallback(
    async (source: Source): Promise<void> => {
      setStep({ name: 'reading' })
      try {
        setStep({
          name: 'preview',
          source,
          report: await call('transfer.import', { ...source, dryRun: true }, project),
        })
      } catch (error) {
        setStep({ name: 'choose', problem: describeProblem(error) })
      }
    },
    [project],
  )
  useEffect(() => {
    if (offered) void preview(offered)
  }, [offered, preview])

  if (!('report' in step)) {
    return (
      <Dialog title={t.title} description={t.formats} onClose={onClose}>
        <div className={styles.stack}>
          {step.name === 'reading' ? (
            <LoadingState label={t.reading} />
          ) : (
            <SourcePicker project={project} typed={typed} onType={setTyped} onChoose={preview} onLeave={onClose} />
          )}
          {step.name === 'choose' && step.problem && <Failure problem={step.problem} />}
        </div>
      </Dialog>
    )
  }

  const { name, source, report } = step
  const confirm = async (): Promise<void> => {
    setStep({ name: 'importing', source, report })
    try {
      setStep({ name: 'done', source, report: await call('transfer.import', source, project) })
    } catch (error) {
      // As a toast, since the dialog may have been closed meanwhile.
      showProblem(error)
      setStep(step)
    }
  }
  const isBusy = name === 'importing'
  const isFinal = name === 'done' || report.imported + report.updated === 0
  const footer = (
    <>
      {name === 'preview' && (
        <Button onClick={offered ? onClose : () => setStep({ name: 'choose' })}>{offered ? t.notNow : t.back}</Button>
      )}
      <Button
        variant="primary"
        autoFocus
        aria-disabled={isBusy}
        onClick={isFinal ? onClose : isBusy ? undefined : confirm}
      >
        {isBusy && <Spinner />}
        {isFinal ? t.done : isBusy ? t.importing : t.confirm(report.imported)}
      </Button>
    </>
  )
  return (
    <Dialog title={t.titleFrom(FORMAT_NAMES[report.format])} description={t.promise} onClose={onClose} footer={footer}>
      <div className={styles.stack}>
        <ReportView report={report} />
      </div>
    </Dialog>
  )
}
