import { SquareKanban } from 'lucide-react'
import { textsOf } from '../../i18n/language.ts'
import type { Feature } from '../../registry/feature.ts'
import { BOARD_VIEW } from '../../stores/route.ts'
import { announceCaptures } from './actions/capture-toasts.ts'
import { BoardView } from './board-view.tsx'
import { boardCommands } from './commands.ts'
import { messages } from './messages.ts'
import { DroppedNotice, EmptyNotice } from './notices.tsx'

export const feature: Feature = {
  // The one view that is not lazy: every launch needs it.
  views: [
    {
      id: BOARD_VIEW,
      scope: 'project',
      title: () => textsOf(messages).board,
      icon: SquareKanban,
      order: 0,
      key: 'b',
      component: BoardView,
    },
  ],
  commands: boardCommands,
  banners: [DroppedNotice, EmptyNotice],
  onStart: announceCaptures,
}
