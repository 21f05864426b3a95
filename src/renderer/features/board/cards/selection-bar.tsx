import { ArrowRight, Check, Ellipsis, X } from 'lucide-react'
import type { ReactElement } from 'react'
import { useShallow } from 'zustand/react/shallow'
import { columnOf } from '../../../../core/board/columns.ts'
import { useMessages } from '../../../i18n/language.ts'
import { useColumns } from '../../../stores/board.ts'
import { Button, IconButton } from '../../../ui/button.tsx'
import { PriorityIcon } from '../../../ui/icons.tsx'
import { Menu } from '../../../ui/menu.tsx'
import { moveToKind } from '../actions/card-actions.ts'
import styles from '../board.module.css'
import { messages } from '../messages.ts'
import { clearSelection, selectedCards, useView } from '../state/view-state.ts'
import { MoveItems, OtherItems, PriorityItems } from './card-menu.tsx'

export function SelectionBar(): ReactElement | null {
  const t = useMessages(messages)
  const cards = useView(useShallow(selectedCards))
  const columns = useColumns()
  if (cards.length === 0) return null

  function accept(): void {
    void moveToKind(cards, 'done')
    clearSelection()
  }

  return (
    <section className={styles.selection} aria-label={t.selected(cards.length)}>
      <b>{t.selected(cards.length)}</b>
      {cards.every((card) => columnOf({ columns }, card).kind === 'review') && (
        <Button variant="primary" icon={Check} onClick={accept}>
          {t.accept}
        </Button>
      )}
      <Menu
        trigger={
          <Button variant="ghost" icon={ArrowRight}>
            {t.moveTo}
          </Button>
        }
      >
        <MoveItems cards={cards} />
      </Menu>
      <Menu
        trigger={
          <Button variant="ghost">
            <PriorityIcon priority="mid" />
            {t.priority}
          </Button>
        }
      >
        <PriorityItems cards={cards} />
      </Menu>
      <Menu
        trigger={
          <Button variant="ghost" icon={Ellipsis}>
            {t.more}
          </Button>
        }
      >
        <OtherItems cards={cards} />
      </Menu>
      <IconButton icon={X} label={t.clearSelection} keys="escape" onClick={clearSelection} />
    </section>
  )
}
