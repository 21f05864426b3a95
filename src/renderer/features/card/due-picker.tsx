import { type ReactElement, useState } from 'react'
import { addDays } from '../../../core/insights/days.ts'
import { formatDate, formatNearDay, useToday } from '../../i18n/dates.ts'
import { useMessages } from '../../i18n/language.ts'
import { commonMessages } from '../../i18n/messages.ts'
import { Button } from '../../ui/button.tsx'
import { TextField } from '../../ui/text-field.tsx'
import { cardMessages } from './messages.ts'
import styles from './pickers.module.css'
import { Popover } from './popover.tsx'

interface DueProps {
  due: string | null
  onChange: (due: string | null) => unknown
}

function DueForm({ due, onChange }: DueProps): ReactElement {
  const t = useMessages(cardMessages)
  const common = useMessages(commonMessages)
  const today = useToday()
  const [typed, setTyped] = useState(due ?? today)
  const submit = (): unknown => typed && onChange(typed)
  return (
    <div className={styles.due}>
      <div className={styles.fields}>
        <TextField type="date" max="9999-12-31" label={t.dueDate} value={typed} onChange={setTyped} onSubmit={submit} />
        <Button variant="primary" disabled={!typed} onClick={submit}>
          {common.save}
        </Button>
      </div>
      {[0, 1, 7].map((offset) => {
        const day = addDays(today, offset)
        return (
          <button key={day} type="button" className={styles.option} onClick={() => onChange(day)}>
            {offset === 7 ? t.nextWeek : formatNearDay(day)}
            <small>{formatDate(day, { weekday: 'short', month: 'short', day: 'numeric' })}</small>
          </button>
        )
      })}
      {due && (
        <button type="button" className={styles.option} onClick={() => onChange(null)}>
          {t.noDue}
        </button>
      )}
    </div>
  )
}

export function DuePicker({ due, onChange, trigger }: DueProps & { trigger: ReactElement }): ReactElement {
  const t = useMessages(cardMessages)
  return (
    <Popover label={t.dueDate} trigger={trigger}>
      {(close) => (
        <DueForm
          due={due}
          onChange={(day) => {
            close()
            onChange(day)
          }}
        />
      )}
    </Popover>
  )
}
