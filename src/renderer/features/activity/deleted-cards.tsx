import { RotateCcw, Trash2 } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { attempt } from '../../client/call.ts'
import { useQuery } from '../../client/use-query.ts'
import { formatAgo } from '../../i18n/dates.ts'
import { useMessages } from '../../i18n/language.ts'
import type { DialogProps } from '../../stores/dialogs.ts'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { EmptyState, ErrorState, LoadingState } from '../../ui/states.tsx'
import styles from './activity.module.css'
import { messages } from './messages.ts'

const PAGE = 50

function List(): ReactElement {
  const t = useMessages(messages)
  const [limit, setLimit] = useState(PAGE)
  const { data, problem, reload } = useQuery('card.list', { deleted: true, limit })
  if (problem) return <ErrorState problem={problem} onRetry={reload} />
  if (!data) return <LoadingState />
  if (data.cards.length === 0) return <EmptyState icon={Trash2} title={t.noneDeleted} />
  return (
    <>
      <ul>
        {data.cards.map(({ id, num, title, deletedAt }) => (
          <li key={id} className={styles.restorable}>
            <span className={styles.num}>#{num}</span>
            <span className="truncate">{title}</span>
            {deletedAt && <time dateTime={deletedAt}>{formatAgo(deletedAt)}</time>}
            <Button
              size="small"
              icon={RotateCcw}
              aria-label={t.restoreCard(num)}
              onClick={() => attempt('card.restore', { cards: [id] })}
            >
              {t.restore}
            </Button>
          </li>
        ))}
      </ul>
      {data.more && (
        <Button className={styles.more} onClick={() => setLimit(limit + PAGE)}>
          {t.showMore}
        </Button>
      )}
    </>
  )
}

export function DeletedCards({ onClose }: DialogProps): ReactElement {
  const t = useMessages(messages)
  return (
    <Dialog title={t.deletedCards} description={t.deletedText} onClose={onClose}>
      <List />
    </Dialog>
  )
}
