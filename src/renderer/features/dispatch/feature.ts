import { ListX, Play, SquareTerminal } from 'lucide-react'
import { lazy } from 'react'
import { isFinished } from '../../../core/board/columns.ts'
import type { Card } from '../../../core/board/model.ts'
import { textsOf } from '../../i18n/language.ts'
import type { Command, Feature } from '../../registry/feature.ts'
import { useBoard } from '../../stores/board.ts'
import { DispatchBadge } from './badge.tsx'
import { openApproval } from './open-approval.ts'
import { act, refreshDispatch, showRun, standingOf, useDispatch } from './store.ts'
import { titles } from './titles.ts'

/** The board is drawn first. */
const AFTER_LAUNCH_MS = 500

function cardMenu(cards: Card[]): Command[] {
  const t = textsOf(titles)
  const { entries } = useDispatch.getState()
  const columns = useBoard.getState().header?.columns ?? []
  const idsAt = (...standings: unknown[]): string[] =>
    cards.flatMap((card) => {
      const entry = entries.get(card.id)
      return standings.includes(entry && standingOf(entry)) && !isFinished({ columns }, card) ? card.id : []
    })
  const [free, waiting] = [idsAt(undefined, 'lapsed', 'blocked'), idsAt('queued', 'lapsed', 'blocked')]
  const only = cards.length === 1 ? entries.get(cards[0]?.id ?? '') : undefined
  return [
    free.length > 0 && { id: 'queue', title: t.queue, icon: Play, run: () => openApproval(free) },
    only?.run && { id: 'run', title: t.showRun, icon: SquareTerminal, run: () => showRun(only.cardId) },
    waiting.length > 0 && {
      id: 'unqueue',
      title: t.unqueue,
      icon: ListX,
      run: () => act('dispatch.unqueue', { cards: waiting }),
    },
  ].flatMap((command) => command || [])
}

export const feature: Feature = {
  views: [
    {
      id: 'runs',
      scope: 'project',
      title: () => textsOf(titles).runs,
      icon: SquareTerminal,
      order: 6,
      key: 'd',
      component: lazy(async () => ({ default: (await import('./runs-view.tsx')).RunsView })),
    },
  ],
  settings: [
    {
      id: 'dispatcher',
      scope: 'project',
      title: () => textsOf(titles).dispatcher,
      icon: SquareTerminal,
      component: lazy(async () => ({ default: (await import('./dispatcher-section.tsx')).DispatcherSection })),
    },
  ],
  cardMenu,
  cardBadges: [DispatchBadge],
  onStart: () => void setTimeout(refreshDispatch, AFTER_LAUNCH_MS),
}
