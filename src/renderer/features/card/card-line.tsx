import type { ReactElement } from 'react'
import type { CardSummary } from '../../../core/board/card-view.ts'
import { columnOf } from '../../../core/board/columns.ts'
import { useColumns } from '../../stores/board.ts'
import { classes } from '../../ui/classes.ts'
import { ColumnIcon } from '../../ui/icons.tsx'
import styles from './lists.module.css'

/** A card of the open board as its column's icon, its number and its title, for a flex row. */
export function CardLine({ card }: { card: CardSummary }): ReactElement {
  const columns = useColumns()
  return (
    <>
      <ColumnIcon kind={columnOf({ columns }, card).kind} />
      <span className={styles.quiet}>#{card.num}</span>
      <span className={classes('truncate', styles.fill, card.deleted && styles.gone)} title={card.title}>
        {card.title}
      </span>
    </>
  )
}
