import type { ReactElement, ReactNode } from 'react'
import styles from './states.module.css'

export function SettingRow(props: { title: string; description?: ReactNode; children?: ReactNode }): ReactElement {
  return (
    <div className={styles.setting}>
      <div className={styles.settingText}>
        {props.title}
        {props.description && <p>{props.description}</p>}
      </div>
      {props.children}
    </div>
  )
}
