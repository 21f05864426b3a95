import type { ReactElement } from 'react'
import { useMessages } from '../../i18n/language.ts'
import { actionCommands, navigationCommands } from '../../shell/commands.ts'
import type { DialogProps } from '../../stores/dialogs.ts'
import { Dialog } from '../../ui/dialog.tsx'
import { Kbd } from '../../ui/kbd.tsx'
import { cardKeyNames } from '../board/messages.ts'
import { messages } from './messages.ts'
import styles from './palette.module.css'

function Group({ title, shortcuts }: { title: string; shortcuts: { title: string; keys?: string }[] }): ReactElement {
  return (
    <section>
      <h3>{title}</h3>
      <ul>
        {shortcuts.map(
          (shortcut) =>
            shortcut.keys && (
              <li key={shortcut.keys}>
                <span className="truncate">{shortcut.title}</span>
                <Kbd keys={shortcut.keys} />
              </li>
            ),
        )}
      </ul>
    </section>
  )
}

export function ShortcutSheet({ onClose }: DialogProps): ReactElement {
  const t = useMessages(messages)
  const onCard = Object.entries(useMessages(cardKeyNames)).map(([keys, title]) => ({ keys, title }))
  return (
    <Dialog title={t.shortcuts} size="large" className={styles.wide} onClose={onClose}>
      <div className={styles.sheet}>
        <Group title={t.onCard} shortcuts={onCard} />
        <Group title={t.actions} shortcuts={actionCommands()} />
        <Group title={t.navigation} shortcuts={navigationCommands()} />
      </div>
    </Dialog>
  )
}
