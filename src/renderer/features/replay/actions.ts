import type { ReplaySummary } from '../../../api/operations/replay.ts'
import { attempt, call } from '../../client/call.ts'
import { transport } from '../../client/transport.ts'
import { textsOf } from '../../i18n/language.ts'
import { commonMessages } from '../../i18n/messages.ts'
import { useBoard } from '../../stores/board.ts'
import { useHost } from '../../stores/host.ts'
import { loadProjects } from '../../stores/live.ts'
import { useProjects } from '../../stores/projects.ts'
import { BOARD_VIEW, navigate } from '../../stores/route.ts'
import { showToast } from '../../stores/toasts.ts'
import { messages } from './messages.ts'
import { type Target, useReplay } from './store.ts'

const TOAST = 'replay'

/** A board that is still empty, in a folder where agents have worked. */
export async function isWorthOffering(project: string): Promise<boolean> {
  if (useHost.getState().demo) return false
  const found = await call('replay.projects', {}, null).catch(() => [])
  return useBoard.getState().cards.size === 0 && found.some(({ root }) => root === project)
}

export async function undoReplays(replays: { root: string; batch?: string }[]): Promise<void> {
  const t = textsOf(messages)
  const results = await Promise.all(replays.map(({ root, batch }) => attempt('replay.undo', { batch }, root)))
  if (results.includes(undefined)) return
  const total = (part: 'removed' | 'kept'): number => results.reduce((sum, result) => sum + (result?.[part] ?? 0), 0)
  showToast({
    key: TOAST,
    title: t.undone(total('removed')),
    detail: total('kept') > 0 ? t.kept(total('kept')) : undefined,
  })
}

function announce(summaries: ReplaySummary[]): void {
  const t = textsOf(messages)
  const total = (part: 'added' | 'updated' | 'known'): number => summaries.reduce((sum, one) => sum + one[part], 0)
  const added = total('added')
  const outcome = added + total('updated') > 0 ? t.added(added) : t.nothingNew
  const details = (['updated', 'known'] as const).filter((part) => total(part) > 0).map((part) => t[part](total(part)))
  showToast({
    key: TOAST,
    title: summaries.some(({ cancelled }) => cancelled) ? t.cancelled(added) : outcome,
    detail: details.join(' ') || undefined,
    tone: added > 0 ? 'success' : 'info',
    action: added > 0 ? { label: textsOf(commonMessages).undo, run: () => undoReplays(summaries) } : undefined,
  })
}

async function replayOne(target: Target, days: number): Promise<ReplaySummary | undefined> {
  const { root } = target
  useReplay.setState({ current: target, progress: null })
  if (!useProjects.getState().projects.some((project) => project.root === root)) {
    if (!(await attempt('storage.init', { folder: root }, null))) return undefined
    await loadProjects()
  }
  navigate({ view: BOARD_VIEW, project: root, card: null })
  return useReplay.getState().stopping ? undefined : attempt('replay.run', { days, paced: true }, root)
}

/** Replays projects in turn, showing each one's board as it fills. The first in the list comes last, and stays in view. */
export async function replayProjects(targets: Target[], days: number): Promise<void> {
  if (useReplay.getState().current) return
  const unsubscribe = transport.subscribe((event) => {
    if (event.type !== 'progress' || event.task !== 'replay' || event.finished) return
    if (event.project === useReplay.getState().current?.root) useReplay.setState({ progress: event })
  })
  const summaries: ReplaySummary[] = []
  for (const target of targets.toReversed()) {
    const summary = useReplay.getState().stopping ? undefined : await replayOne(target, days)
    if (summary) summaries.push(summary)
  }
  unsubscribe()
  useReplay.setState({ current: null, progress: null, stopping: false })
  if (summaries.length > 0) announce(summaries)
}
