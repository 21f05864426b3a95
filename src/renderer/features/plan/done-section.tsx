import type { ReactElement } from 'react'
import { attempt } from '../../client/call.ts'
import { useMessages } from '../../i18n/language.ts'
import { useBoard } from '../../stores/board.ts'
import { linesOf, SettingField } from '../../ui/setting-field.tsx'
import { messages } from './messages.ts'
import styles from './plan.module.css'
import { titles } from './titles.ts'

export function DoneSection(): ReactElement {
  const t = useMessages(messages)
  const { definitionOfDone: label } = useMessages(titles)
  const project = useBoard((board) => board.project)
  const criteria = useBoard(({ header }) => header?.settings.definitionOfDone.join('\n') ?? '')
  return (
    <div className={styles.form}>
      <p>{t.doneText}</p>
      <SettingField
        multiline
        className={styles.criteria}
        label={label}
        placeholder={t.doneExample}
        value={criteria}
        onSave={(text) => attempt('board.configure', { definitionOfDone: [...new Set(linesOf(text))] }, project)}
      />
    </div>
  )
}
