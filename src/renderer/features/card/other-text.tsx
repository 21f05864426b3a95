import { GitCompareArrows } from 'lucide-react'
import type { ReactElement } from 'react'
import { useMessages } from '../../i18n/language.ts'
import { Button } from '../../ui/button.tsx'
import styles from './editors.module.css'
import { cardMessages } from './messages.ts'
import { useOpenCard } from './open-card.ts'
import type { StoreText, TextEdit } from './use-text-edit.ts'

interface OtherTextProps {
  title: string
  text: string
  choices: { label: string; run: () => unknown }[]
}

/** A second version of a text, about which the person must decide. */
export function OtherText({ title, text, choices }: OtherTextProps): ReactElement {
  return (
    <div className={styles.clash} role="alert">
      <p>
        <GitCompareArrows size={14} />
        {title}
      </p>
      <blockquote>{text}</blockquote>
      <div className={styles.buttons}>
        {choices.map(({ label, run }) => (
          <Button key={label} size="small" onClick={run}>
            {label}
          </Button>
        ))}
      </div>
    </div>
  )
}

interface ClashProps {
  edit: TextEdit
  canKeepBoth?: boolean
}

/** Shown under the person's own text, so that both are in view. */
export function Clash({ edit, canKeepBoth }: ClashProps): ReactElement {
  const t = useMessages(cardMessages)
  const choices = [
    { label: t.takeTheirs, run: edit.cancel },
    ...(canKeepBoth ? [{ label: t.keepBoth, run: edit.keepBoth }] : []),
    { label: t.keepMine, run: edit.keepMine },
  ]
  return <OtherText title={t.clash} text={edit.stored || t.emptied} choices={choices} />
}

/** The versions of a field that lost when two copies of the board were merged. Any edit of the field settles them. */
export function LostTexts({
  field,
  edit,
  store,
  canKeepBoth,
}: ClashProps & { field: string; store: StoreText }): ReactElement[] {
  const t = useMessages(cardMessages)
  const { card } = useOpenCard()
  return card.conflicts
    .filter(({ fields }) => fields?.[0] === field)
    .map(({ at, text = '' }) => {
      const choices = [
        ...(canKeepBoth ? [{ label: t.keepBoth, run: () => store(`${edit.stored}\n\n${text}`, card.updatedAt) }] : []),
        { label: t.useLost, run: () => store(text, card.updatedAt) },
      ]
      return <OtherText key={at + text} title={t.lost} text={text || t.emptied} choices={choices} />
    })
}
