import { Command } from 'cmdk'
import { Search } from 'lucide-react'
import { type ReactElement, useState } from 'react'
import { useMessages } from '../../i18n/language.ts'
import type { DialogProps } from '../../stores/dialogs.ts'
import { Dialog } from '../../ui/dialog.tsx'
import { Kbd } from '../../ui/kbd.tsx'
import { Spinner } from '../../ui/states.tsx'
import { messages } from './messages.ts'
import styles from './palette.module.css'
import { useResults } from './use-results.tsx'

export function Palette({ onClose }: DialogProps): ReactElement {
  const t = useMessages(messages)
  const [query, setQuery] = useState('')
  const [chosen, choose] = useState('')
  const { groups, searching } = useResults(query.trim())
  const values = groups.flatMap(({ title, results }) => results.map(({ id }) => title + id))

  function run(action: () => unknown): void {
    onClose()
    // After the dialog has given the focus back, since the action may want it.
    setTimeout(action)
  }

  return (
    <Dialog title={t.palette} bare onClose={onClose} className={styles.palette}>
      <Command
        label={t.palette}
        shouldFilter={false}
        vimBindings={false}
        loop
        value={values.includes(chosen) ? chosen : (values[0] ?? '')}
        onValueChange={choose}
      >
        <div className={styles.query}>
          {searching ? <Spinner /> : <Search size={15} />}
          <Command.Input
            data-autofocus
            placeholder={t.placeholder}
            value={query}
            onValueChange={(typed) => {
              setQuery(typed)
              choose('')
            }}
          />
        </div>
        <Command.List className={styles.list} label={t.palette} hidden={groups.length === 0}>
          {groups.map((group) => (
            <Command.Group key={group.title} heading={group.title}>
              {group.results.map(({ id, icon, prefix, title, detail, keys, run: action }) => (
                <Command.Item key={id} value={group.title + id} className={styles.item} onSelect={() => run(action)}>
                  <span className={styles.icon}>{icon}</span>
                  <span className={styles.text}>
                    <span className="truncate">
                      {prefix && <span className={styles.prefix}>{prefix} </span>}
                      {title}
                    </span>
                    {detail && <small className="truncate">{detail}</small>}
                  </span>
                  {keys && <Kbd keys={keys} />}
                </Command.Item>
              ))}
            </Command.Group>
          ))}
        </Command.List>
        {groups.length === 0 && <p className={styles.nothing}>{!searching && t.nothing}</p>}
        <div className={styles.hints}>
          <Kbd keys="arrowup arrowdown" /> {t.choose} <Kbd keys="enter" /> {t.run}
        </div>
      </Command>
    </Dialog>
  )
}
