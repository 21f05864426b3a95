import type { ReactElement } from 'react'
import { useMessages } from '../../i18n/language.ts'
import type { DialogProps } from '../../stores/dialogs.ts'
import { useProjects } from '../../stores/projects.ts'
import { Dialog } from '../../ui/dialog.tsx'
import { LoadingState } from '../../ui/states.tsx'
import { Chooser, useHistorySearch } from './chooser.tsx'
import { messages } from './messages.ts'

export function ReplayDialog({ project, onClose }: DialogProps & { project: string }): ReactElement {
  const t = useMessages(messages)
  const { found, ...period } = useHistorySearch()
  const name = useProjects(({ projects }) => projects.find(({ root }) => root === project)?.name) ?? project
  // The open project is offered even without sessions, since its commits may still make cards.
  const candidates = found && [
    { ...found.find(({ root }) => root === project), root: project, name },
    ...found.filter(({ root }) => root !== project),
  ]
  return (
    <Dialog title={t.title} description={t.explanation} onClose={onClose}>
      {candidates ? (
        <Chooser candidates={candidates} {...period} onStart={onClose} />
      ) : (
        <LoadingState label={t.looking} />
      )}
    </Dialog>
  )
}
