import type { ReactElement } from 'react'
import { formatAgo } from '../../i18n/dates.ts'
import { useMessages } from '../../i18n/language.ts'
import type { DialogProps } from '../../stores/dialogs.ts'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { ErrorState } from '../../ui/states.tsx'
import { restoreMemory } from './drawer/actions.ts'
import { useLiveQuery } from './live-query.ts'
import styles from './memory.module.css'
import { messages } from './messages.ts'

export function TrashDialog({ onClose }: DialogProps): ReactElement {
  const t = useMessages(messages)
  const { data, problem, reload } = useLiveQuery('memory.trash', {})
  return (
    <Dialog title={t.trash} description={data?.length === 0 ? t.trashEmpty : t.trashHint} onClose={onClose}>
      {problem && <ErrorState problem={problem} onRetry={reload} />}
      <ul className={styles.trash}>
        {data?.map(({ receipt, title, deletedAt }) => (
          <li key={receipt}>
            <span className="truncate">{title}</span>
            <span className={styles.remark}>{formatAgo(deletedAt)}</span>
            <Button size="small" onClick={() => restoreMemory(receipt)}>
              {t.restore}
            </Button>
          </li>
        ))}
      </ul>
    </Dialog>
  )
}
