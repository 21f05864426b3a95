import { History } from 'lucide-react'
import type { ReactElement } from 'react'
import { attempt } from '../../client/call.ts'
import { useMessages } from '../../i18n/language.ts'
import { commonMessages } from '../../i18n/messages.ts'
import { Button } from '../../ui/button.tsx'
import { ProgressBar } from '../../ui/progress.tsx'
import { Banner } from '../../ui/states.tsx'
import styles from './replay.module.css'
import { useReplay } from './store.ts'
import { titles } from './titles.ts'

export function ReplayBanner(): ReactElement | null {
  const t = useMessages(titles)
  const common = useMessages(commonMessages)
  const { current, progress, stopping } = useReplay()
  if (!current) return null
  const { done = 0, total = 1, label } = progress ?? {}
  const text = label === 'adding' ? t.adding(done, total) : t.reading(current.name)
  const cancel = (): void => {
    useReplay.setState({ stopping: true })
    void attempt('replay.cancel', {}, current.root)
  }
  const actions = (
    <Button size="small" disabled={stopping} onClick={cancel}>
      {common.cancel}
    </Button>
  )
  return (
    <Banner icon={History} actions={actions}>
      <div className={styles.progress}>
        <span className="truncate">{text}</span>
        <ProgressBar done={done} total={total} label={text} />
      </div>
    </Banner>
  )
}
