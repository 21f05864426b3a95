import { useDraggable } from '@dnd-kit/core'
import { type MouseEvent, type MouseEventHandler, memo, type ReactElement, useCallback, useEffect, useRef } from 'react'
import type { Card } from '../../../../core/board/model.ts'
import type { Dragged } from '../drag/drag-area.tsx'
import { useDrag } from '../drag/drag-state.ts'
import { focusCard, useView } from '../state/view-state.ts'
import { CardFace } from './card-face.tsx'
import { openCardMenu } from './card-menu.tsx'

// The drag library draws every draggable again as a drag goes on. This keeps that from reaching the card's contents.
const Face = memo(CardFace)

/** A card on the board: it can be dragged, and takes the focus when the cursor comes to it. */
export const CardTile = memo(function CardTile({ card, first }: { card: Card; first: boolean }): ReactElement {
  const { setNodeRef, listeners } = useDraggable({ id: card.id, data: { card } satisfies Dragged })
  const lifted = useDrag(({ cards, byKeyboard }) => cards.includes(card) && (byKeyboard ? 'keyboard' : 'pointer'))
  const hasCursor = useView(({ cursor }) => cursor === card.id)
  const title = useRef<HTMLButtonElement>(null)

  useEffect(() => {
    if (!hasCursor || document.activeElement === title.current) return
    // An agent can bring the card back into view long after the person has gone on to type elsewhere.
    if (!document.activeElement?.matches('body, [data-card] *')) return focusCard(undefined)
    title.current?.focus({ preventScroll: true })
    title.current?.closest('li')?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
  }, [hasCursor])

  const onContextMenu = useCallback(
    (event: MouseEvent) => {
      event.preventDefault()
      openCardMenu(card, { left: event.clientX, bottom: event.clientY })
    },
    [card],
  )

  return (
    <Face
      ref={setNodeRef}
      card={card}
      tabStop={first || hasCursor}
      titleRef={title}
      data-card={card.id}
      data-num={card.num}
      data-lifted={lifted || undefined}
      onMouseDown={listeners?.onMouseDown as MouseEventHandler}
      onContextMenu={onContextMenu}
    />
  )
})
