import { Check } from 'lucide-react'
import { memo, type ReactElement } from 'react'
import type { Card, ColumnKind } from '../../../../core/board/model.ts'
import { columnName, useLanguage, useMessages } from '../../../i18n/language.ts'
import { Button } from '../../../ui/button.tsx'
import { moveToKind } from '../actions/card-actions.ts'
import { Composer } from '../cards/composer.tsx'
import { useDrag } from '../drag/drag-state.ts'
import { isFiltering, useFilter } from '../filter/filter-state.ts'
import { messages } from '../messages.ts'
import { type ColumnLayout, looksSame } from '../state/layout.ts'
import { CardList } from './card-list.tsx'
import styles from './column.module.css'
import { ColumnHeader } from './column-header.tsx'
import { columnHints } from './messages.ts'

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

function Hint({ kind }: { kind: ColumnKind }): ReactElement | null {
  const hints = useMessages(columnHints)
  const filtering = useFilter(({ filter }) => isFiltering(filter))
  return filtering ? null : <p className={styles.hint}>{hints[kind]}</p>
}

/** A drag that passes over the column changes only its frame. */
const Contents = memo(function Contents({ layout }: { layout: ColumnLayout }): ReactElement {
  const { column, cards } = layout
  return (
    <>
      <ColumnHeader layout={layout} />
      {!column.folded && column.kind === 'review' && <AcceptCaptured cards={cards} />}
      {!column.folded && <CardList layout={layout} />}
    </>
  )
})

function Column({ layout, composing }: { layout: ColumnLayout; composing: boolean }): ReactElement {
  const { column } = layout
  useLanguage()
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
      <Contents layout={layout} />
      {composing ? (
        <Composer column={column} />
      ) : (
        !column.folded && layout.rows.length === 0 && <Hint kind={column.kind} />
      )}
    </section>
  )
}

/** Most changes touch one column or two, and the others need not be drawn again. */
export const ColumnView = memo(
  Column,
  (before, after) => before.composing === after.composing && looksSame(before.layout, after.layout),
)
