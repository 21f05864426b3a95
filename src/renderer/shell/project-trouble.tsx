import { FileWarning, FolderX } from 'lucide-react'
import type { ReactElement } from 'react'
import type { ProjectSummary } from '../../api/operations/project.ts'
import { explainProblem } from '../client/explain-problem.ts'
import { transport } from '../client/transport.ts'
import { useQuery } from '../client/use-query.ts'
import { formatMoment } from '../i18n/dates.ts'
import { useMessages } from '../i18n/language.ts'
import { Button } from '../ui/button.tsx'
import { EmptyState } from '../ui/states.tsx'
import { messages } from './messages.ts'
import { addProjectFolder, forgetProject, restoreBoard } from './project-actions.ts'
import styles from './shell.module.css'

/** In place of a board that is missing or unreadable. It goes by itself when the board is back. */
export function ProjectTrouble({ project }: { project: ProjectSummary }): ReactElement {
  const t = useMessages(messages)
  const { root, name, status, problem } = project
  const copy = useQuery('storage.recover', {}).data?.restores
  const missing = status === 'missing'
  const cause = missing || !problem ? undefined : explainProblem(problem)
  return (
    <EmptyState
      icon={missing ? FolderX : FileWarning}
      title={missing ? t.missingTitle(name) : t.unreadableTitle(name)}
      description={
        <>
          {missing ? t.missingText : cause?.title}
          <code className={styles.path}>{cause?.detail ?? root}</code>
          {copy && <span className={styles.offer}>{t.restoreOffer(copy.cards, formatMoment(copy.savedAt))}</span>}
        </>
      }
    >
      {copy && (
        <Button variant="primary" onClick={() => restoreBoard(root)}>
          {t.restore}
        </Button>
      )}
      {missing && transport.desktop && <Button onClick={addProjectFolder}>{t.locate}</Button>}
      <Button onClick={() => forgetProject(root)}>{t.forget}</Button>
    </EmptyState>
  )
}
