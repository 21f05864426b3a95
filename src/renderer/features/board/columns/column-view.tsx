import { Check } from 'lucide-react'
import type { ReactElement } from 'react'
import type { Card } from '../../../../core/board/model.ts'
import { columnName, useMessages } from '../../../i18n/language.ts'
import { Button } from '../../../ui/button.tsx'
import { moveToKind } from '../actions/card-actions.ts'
import { Composer } from '../cards/composer.tsx'
import { useDrag } from '../drag/drag-state.ts'
import { messages } from '../messages.ts'
import type { ColumnLayout } from '../state/layout.ts'
import { CardList } from './card-list.tsx'
import styles from './column.module.css'
import { ColumnHeader } from './column-header.tsx'

/** Work that was recorded without an agent's help piles up in Review, and most of it only needs a nod. */
function AcceptCaptured({ cards }: { cards: Card[] }): ReactElement | null {
  const t = useMessages(messages)
  const captured = cards.filter(({ capture }) => capture)
  if (captured.length < 2) return null
  return (
    <div className={styles.captured}>
      <span className="truncate">{t.captured(captured.length)}</span>
      <Button size="small" icon={Check} onClick={() => moveToKind(captured, 'done')}>
        {t.acceptAll}
      </Button>
    </div>
  )
}

export function ColumnView({ layout, composing }: { layout: ColumnLayout; composing: boolean }): ReactElement {
  const { column, cards } = layout
  useMessages(messages)
  const drop = useDrag(({ target, columnTarget }) =>
    target?.column === column.id ? 'into' : columnTarget?.column === column.id ? columnTarget.side : undefined,
  )
  return (
    <section
      className={styles.column}
      aria-label={columnName(column)}
      data-column={column.id}
      data-folded={column.folded || undefined}
      data-drop={drop}
    >
      <ColumnHeader layout={layout} />
      {!column.folded && column.kind === 'review' && <AcceptCaptured cards={cards} />}
      {!column.folded && <CardList layout={layout} />}
      {composing && <Composer column={column} />}
    </section>
  )
}
