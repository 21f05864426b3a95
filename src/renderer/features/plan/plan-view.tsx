import { ListChecks } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { useQuery } from '../../client/use-query.ts'
import { useMessages } from '../../i18n/language.ts'
import { Button } from '../../ui/button.tsx'
import { ErrorState, LoadingState } from '../../ui/states.tsx'
import { ViewToolbar } from '../../ui/view-toolbar.tsx'
import { openSettings } from '../settings/open.ts'
import { Dependencies } from './dependencies.tsx'
import { Groups, ReadyQueue } from './lists.tsx'
import styles from './plan.module.css'
import { titles } from './titles.ts'

const FIRST_READY = 8
const MORE_READY = 50

export function PlanView(): ReactElement {
  const t = useMessages(titles)
  const [limit, setLimit] = useState(FIRST_READY)
  const outline = useQuery('plan.outline', {})
  const ready = useQuery('plan.ready', { limit })
  const failed = [outline, ready].find(({ problem }) => problem)
  if (failed?.problem) return <ErrorState problem={failed.problem} onRetry={failed.reload} />
  if (!outline.data || !ready.data) return <LoadingState />
  return (
    <div className={styles.plan}>
      <ViewToolbar>
        <Button variant="ghost" icon={ListChecks} onClick={() => openSettings('definition-of-done')}>
          {t.definitionOfDone}
        </Button>
      </ViewToolbar>
      <div className={styles.lists}>
        <ReadyQueue page={ready.data} onMore={() => setLimit(limit + MORE_READY)} />
        <Groups outline={outline.data} />
      </div>
      <Dependencies cards={outline.data.dependencies} />
    </div>
  )
}
