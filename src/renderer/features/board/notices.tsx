import { FileWarning, Sparkles } from 'lucide-react'
import type { ReactElement } from 'react'
import { attempt } from '../../client/call.ts'
import { useMessages } from '../../i18n/language.ts'
import { useBoard } from '../../stores/board.ts'
import { Button } from '../../ui/button.tsx'
import { Banner } from '../../ui/states.tsx'
import { openDeletedCards } from '../activity/open.ts'
import { newCard } from './commands.ts'
import { messages } from './messages.ts'

export function DroppedNotice(): ReactElement | null {
  const t = useMessages(messages)
  const dropped = useBoard(({ header }) => header?.dropped)
  if (!dropped?.length) return null
  const actions = (
    <>
      <Button size="small" onClick={() => attempt('card.restore', { cards: dropped })}>
        {t.restoreThem}
      </Button>
      <Button size="small" variant="ghost" onClick={openDeletedCards}>
        {t.showThem}
      </Button>
      <Button size="small" variant="ghost" onClick={() => attempt('board.dismissDropped', {})}>
        {t.dismiss}
      </Button>
    </>
  )
  return (
    <Banner icon={FileWarning} tone="warning" actions={actions}>
      {t.outsideEdit(dropped.length)}
    </Banner>
  )
}

export function EmptyNotice(): ReactElement | null {
  const t = useMessages(messages)
  const empty = useBoard(({ cards }) => cards.size === 0)
  if (!empty) return null
  return (
    <Banner
      icon={Sparkles}
      actions={
        <Button size="small" onClick={newCard}>
          {t.firstCard}
        </Button>
      }
    >
      {t.emptyBoard}
    </Banner>
  )
}
