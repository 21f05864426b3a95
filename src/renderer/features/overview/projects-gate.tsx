import { FolderOpen } from 'lucide-react'
import type { ReactElement } from 'react'
import { useMessages } from '../../i18n/language.ts'
import { loadProjects } from '../../stores/live.ts'
import { useProjects } from '../../stores/projects.ts'
import { EmptyState, ErrorState, LoadingState } from '../../ui/states.tsx'
import { overviewMessages } from './messages.ts'

/** Its child, once there is at least one project to show. */
export function ProjectsGate({ children }: { children: ReactElement }): ReactElement {
  const t = useMessages(overviewMessages)
  const { projects, loaded, problem } = useProjects()
  if (problem) return <ErrorState problem={problem} onRetry={loadProjects} />
  if (!loaded) return <LoadingState />
  return projects.length > 0 ? (
    children
  ) : (
    <EmptyState icon={FolderOpen} title={t.noProjects} description={t.noProjectsHint} />
  )
}
