import { attempt, showProblem } from '../client/call.ts'
import { transport } from '../client/transport.ts'
import { formatMoment } from '../i18n/dates.ts'
import { textsOf } from '../i18n/language.ts'
import { features } from '../registry/features.ts'
import { loadBoard } from '../stores/board.ts'
import { loadProjects } from '../stores/live.ts'
import { BOARD_VIEW, navigate } from '../stores/route.ts'
import { showToast } from '../stores/toasts.ts'
import { messages } from './messages.ts'

export async function restoreBoard(project: string, from?: string): Promise<void> {
  if (!(await attempt('storage.recover', { from, apply: true }, project))) return
  showToast({ title: textsOf(messages).restored, tone: 'success' })
  await Promise.all([loadProjects(), loadBoard()])
}

/** Gives the folder a board if it has none, and opens that. */
export async function addProject(folder: string): Promise<void> {
  const outcome = await attempt('storage.init', { folder }, null)
  if (!outcome) return
  const { root, earlier } = outcome
  await loadProjects()
  navigate({ view: BOARD_VIEW, project: root })
  if (earlier) {
    const t = textsOf(messages)
    showToast({
      title: t.earlierBoard,
      detail: t.restoreOffer(earlier.cards, formatMoment(earlier.savedAt)),
      action: { label: t.restoreShort, run: () => restoreBoard(root, earlier.boardId) },
    })
  }
  for (const feature of features) await feature.afterFolderAdded?.(root).catch(showProblem)
}

export async function addProjectFolder(): Promise<void> {
  const folder = await transport.desktop?.chooseFolder()
  if (folder) await addProject(folder)
}

export async function forgetProject(root: string): Promise<void> {
  await attempt('project.forget', { root }, null)
  await loadProjects()
}
