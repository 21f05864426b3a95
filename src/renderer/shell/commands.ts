import { Folder, FolderPlus, Globe, PanelLeft } from 'lucide-react'
import { showProblem } from '../client/call.ts'
import { transport } from '../client/transport.ts'
import { textsOf } from '../i18n/language.ts'
import type { Command } from '../registry/feature.ts'
import { features, views } from '../registry/features.ts'
import { useBoard } from '../stores/board.ts'
import { useProjects } from '../stores/projects.ts'
import { BOARD_VIEW, navigate, useRoute } from '../stores/route.ts'
import { messages } from './messages.ts'
import { addProjectFolder } from './project-actions.ts'
import { toggleSidebar } from './sidebar-state.ts'

const NUMBERED_PROJECTS = 9

/** Stays in the same view, unless that one is not about a project. */
export function switchProject(project: string): void {
  const current = views.find(({ id }) => id === useRoute.getState().view)
  navigate({ project, card: null, view: current?.scope === 'project' ? current.id : BOARD_VIEW })
}

export function boardMenuCommands(): Command[] {
  const { project, header } = useBoard.getState()
  if (!project || !header) return []
  const { desktop } = transport
  const commands = features.flatMap(({ boardMenu }) => boardMenu?.(project) ?? [])
  if (!desktop) return commands
  const run = (): Promise<void> => desktop.openInBrowser(project).catch(showProblem)
  return [...commands, { id: 'browser', title: textsOf(messages).openInBrowser, icon: Globe, run }]
}

export function navigationCommands(): Command[] {
  const t = textsOf(messages)
  return [
    ...views.map(({ id, title, icon, key }) => ({
      id: `view-${id}`,
      title: t.goTo(title()),
      icon,
      ...(key && { keys: `g ${key}` }),
      run: () => navigate({ view: id, card: null }),
    })),
    ...useProjects.getState().projects.map(({ root, name }, index) => ({
      id: `project-${root}`,
      title: t.switchTo(name),
      icon: Folder,
      ...(index < NUMBERED_PROJECTS && { keys: `g ${index + 1}` }),
      run: () => switchProject(root),
    })),
  ]
}

export function actionCommands(): Command[] {
  const t = textsOf(messages)
  return [
    ...features.flatMap(({ commands }) => commands?.(useRoute.getState()) ?? []),
    ...boardMenuCommands(),
    ...(transport.desktop ? [{ id: 'add-project', title: t.addProject, icon: FolderPlus, run: addProjectFolder }] : []),
    { id: 'sidebar', title: t.toggleSidebar, icon: PanelLeft, keys: '[', run: toggleSidebar },
  ]
}
