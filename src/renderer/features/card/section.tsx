import { X } from 'lucide-react'
import { type ReactElement, type ReactNode, useState } from 'react'
import { useMessages } from '../../i18n/language.ts'
import { commonMessages } from '../../i18n/messages.ts'
import { Button } from '../../ui/button.tsx'
import { classes } from '../../ui/classes.ts'
import editors from './editors.module.css'
import styles from './lists.module.css'
import { cardMessages } from './messages.ts'
import { useOpenCard } from './open-card.ts'

/** A part of the card panel. `aside` goes beside the heading. */
export function Section(props: { title: string; aside?: ReactNode; children: ReactNode }): ReactElement {
  return (
    <section aria-label={props.title}>
      <div className={editors.heading}>
        <h3>{props.title}</h3>
        {props.aside}
      </div>
      {props.children}
    </section>
  )
}

/** At most `limit` items, and the button that shows the rest. */
export function useFew<Item>(items: Item[], limit: number, end: 'first' | 'last' = 'first'): [Item[], ReactNode] {
  const t = useMessages(cardMessages)
  const [expanded, setExpanded] = useState(false)
  if (expanded || items.length <= limit + 1) return [items, null]
  return [
    end === 'first' ? items.slice(0, limit) : items.slice(-limit),
    <button key="all" type="button" className={styles.showAll} onClick={() => setExpanded(true)}>
      {t.showAll(items.length)}
    </button>,
  ]
}

export function RemoveButton({ name, onRemove }: { name: string; onRemove: () => unknown }): ReactElement | null {
  const t = useMessages(commonMessages)
  const { locked } = useOpenCard()
  if (locked) return null
  return (
    <Button
      variant="ghost"
      size="small"
      icon={X}
      className={classes(styles.onHover, styles.remove)}
      aria-label={t.remove(name)}
      onClick={onRemove}
    />
  )
}
