import { History, Undo2 } from 'lucide-react'
import { lazy } from 'react'
import { transport } from '../../client/transport.ts'
import { textsOf } from '../../i18n/language.ts'
import type { Command, Feature } from '../../registry/feature.ts'
import { useBoard } from '../../stores/board.ts'
import { openDialog } from '../../stores/dialogs.ts'
import { useHost } from '../../stores/host.ts'
import { ReplayBanner } from './banner.tsx'
import { titles } from './titles.ts'

const ReplayDialog = lazy(async () => ({ default: (await import('./dialog.tsx')).ReplayDialog }))
const FirstRunOffer = lazy(async () => ({ default: (await import('./first-run.tsx')).FirstRunOffer }))

function boardMenu(project: string): Command[] {
  if (useHost.getState().demo) return []
  const t = textsOf(titles)
  const keywords = ['history', 'transcripts', 'sessions']
  const replay = {
    id: 'replay',
    title: t.replay,
    icon: History,
    keywords,
    run: () => openDialog(ReplayDialog, { project }),
  }
  const isReplayed = [...useBoard.getState().cards.values()].some(
    (card) => card.capture === 'replayed' && !card.deletedAt,
  )
  const undo = async (): Promise<void> => (await import('./actions.ts')).undoReplays([{ root: project }])
  return isReplayed ? [replay, { id: 'replay-undo', title: t.undoReplay, icon: Undo2, run: undo }] : [replay]
}

export const feature: Feature = {
  boardMenu,
  banners: [ReplayBanner],
  // A browser may neither see the user's other folders nor start boards in them.
  firstRun: transport.desktop ? [FirstRunOffer] : [],
  async afterFolderAdded(project) {
    if (await (await import('./actions.ts')).isWorthOffering(project)) await openDialog(ReplayDialog, { project })
  },
}
