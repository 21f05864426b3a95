import { Plus } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import type { LinkedCard } from '../../../core/board/card-view.ts'
import { attempt } from '../../client/call.ts'
import { useQuery } from '../../client/use-query.ts'
import { useMessages } from '../../i18n/language.ts'
import { openCard } from '../../stores/route.ts'
import { Button } from '../../ui/button.tsx'
import { classes } from '../../ui/classes.ts'
import { archivedCounts } from '../board/state/archive.ts'
import { CardLine } from './card-line.tsx'
import { CardPicker } from './card-picker.tsx'
import editors from './editors.module.css'
import styles from './lists.module.css'
import { cardMessages, relationNames } from './messages.ts'
import { useOpenCard } from './open-card.ts'
import { Popover } from './popover.tsx'
import { RemoveButton, Section, useFew } from './section.tsx'

const SHOWN = 8
const RELATIONS = {
  related: { type: 'related', incoming: false },
  'depends-on': { type: 'depends-on', incoming: false },
  'needed-by': { type: 'depends-on', incoming: true },
  parent: { type: 'parent', incoming: false },
  child: { type: 'parent', incoming: true },
} as const
type Relation = keyof typeof RELATIONS

export function relationOf({ type, incoming }: LinkedCard): Relation {
  return incoming ? (type === 'parent' ? 'child' : 'needed-by') : type
}

const keyOf = (link: LinkedCard): string => `${relationOf(link)} ${link.card.id}`

function NewLink({ onDone }: { onDone: () => void }): ReactElement {
  const names = useMessages(relationNames)
  const { card } = useOpenCard()
  const [relation, setRelation] = useState<Relation>('related')
  const { type, incoming } = RELATIONS[relation]
  async function link(other: string): Promise<void> {
    const ends = incoming ? { card: other, other: card.id } : { card: card.id, other }
    if (await attempt('card.link', { ...ends, type })) onDone()
  }
  return (
    <CardPicker accepts={({ id }) => id !== card.id} onPick={({ id }) => link(id)}>
      {(Object.keys(RELATIONS) as Relation[]).map((choice) => (
        <Button
          key={choice}
          variant="ghost"
          size="small"
          aria-pressed={choice === relation}
          onClick={() => setRelation(choice)}
        >
          {names[choice]}
        </Button>
      ))}
    </CardPicker>
  )
}

export function Links(): ReactElement {
  const t = useMessages(cardMessages)
  const names = useMessages(relationNames)
  const { card, links, locked } = useOpenCard()
  // Asked apart, and only when cards enter or leave the archive, because the whole of it has to be searched.
  const archived = useQuery('card.archivedLinks', { card: String(card.num) }, (board) => String(archivedCounts(board)))
  const older = archived.data?.filter((link) => !links.some((other) => keyOf(other) === keyOf(link))) ?? []
  const [shown, showAll] = useFew([...links, ...older], SHOWN)
  const trigger = (
    <button type="button" className={classes(editors.add, editors.addButton)}>
      <Plus size={14} />
      {t.addLink}
    </button>
  )
  return (
    <Section title={t.links}>
      <ul>
        {shown.map((link) => (
          <li key={keyOf(link)} className={styles.row}>
            <button
              type="button"
              className={classes(styles.row, styles.pressable)}
              onClick={() => openCard(String(link.card.num))}
            >
              <CardLine card={link.card} />
              {link.type !== 'related' && <span className={styles.quiet}>{names[relationOf(link)]}</span>}
            </button>
            <RemoveButton
              name={`#${link.card.num}`}
              onRemove={() =>
                attempt('card.unlink', { card: card.id, other: link.card.id, type: link.type }).then(archived.reload)
              }
            />
          </li>
        ))}
      </ul>
      {showAll}
      {!locked && (
        <Popover label={t.addLink} trigger={trigger}>
          {(close) => <NewLink onDone={close} />}
        </Popover>
      )}
    </Section>
  )
}
