import { Ellipsis, ListFilter, Plus, Search } from 'lucide-react'
import { memo, type ReactElement } from 'react'
import { authorNames, sessionStateNames } from '../../../core/messages/names.ts'
import { useMessages } from '../../i18n/language.ts'
import { boardMenuCommands } from '../../shell/commands.ts'
import { useBoard } from '../../stores/board.ts'
import { Button, IconButton } from '../../ui/button.tsx'
import { Kbd } from '../../ui/kbd.tsx'
import { Menu, MenuSeparator } from '../../ui/menu.tsx'
import { PulseDot } from '../../ui/pulse-dot.tsx'
import { TextField } from '../../ui/text-field.tsx'
import { Tooltip } from '../../ui/tooltip.tsx'
import { ViewToolbar } from '../../ui/view-toolbar.tsx'
import styles from './board.module.css'
import { CommandItems } from './cards/card-menu.tsx'
import { historyCommands, layoutCommands, newCard } from './commands.ts'
import { FilterItems } from './filter/filter-menu.tsx'
import { changeFilter, FILTER_FIELD, useFilter } from './filter/filter-state.ts'
import { filterMessages } from './filter/messages.ts'
import { focusFirstCard } from './keyboard.ts'
import { messages } from './messages.ts'
import { follow, isFollowed, sessionName, useSessionMarks } from './state/sessions.ts'
import { resetZoom, useZoom } from './state/zoom.ts'

/** Every live session, with a card or without. A click follows it. */
function Sessions(): ReactElement {
  const t = useMessages(filterMessages)
  const clients = useMessages(authorNames)
  const states = useMessages(sessionStateNames)
  const sessions = useBoard((board) => board.sessions)
  const marks = useSessionMarks()
  return (
    <div className={styles.sessions}>
      {sessions.map(({ id, client, state }) => {
        const label = t.follow(sessionName(client, id), states[state])
        return (
          <Tooltip key={id} content={label}>
            <Button
              variant="ghost"
              size="small"
              aria-label={label}
              aria-pressed={isFollowed(marks, id)}
              onClick={() => follow(isFollowed(marks, id) ? null : id)}
            >
              <PulseDot state={state} decorative />
              {clients[client]}
            </Button>
          </Tooltip>
        )
      })}
    </div>
  )
}

function FilterField(): ReactElement {
  const t = useMessages(filterMessages)
  const text = useFilter(({ filter }) => filter.text ?? '')

  function leave(): void {
    changeFilter({ text: undefined })
    document.getElementById(FILTER_FIELD)?.blur()
  }

  return (
    <div className={styles.search}>
      <Search size={14} />
      <TextField
        id={FILTER_FIELD}
        label={t.filterCards}
        placeholder={t.filterCards}
        value={text}
        onChange={(typed) => changeFilter({ text: typed })}
        onSubmit={focusFirstCard}
        onCancel={leave}
      />
      {!text && <Kbd keys="/" />}
    </div>
  )
}

function BoardMenuItems(): ReactElement {
  return (
    <>
      <CommandItems commands={historyCommands()} />
      <MenuSeparator />
      <CommandItems commands={layoutCommands()} />
      <MenuSeparator />
      <CommandItems commands={boardMenuCommands()} />
    </>
  )
}

export const Toolbar = memo(function Toolbar(): ReactElement {
  const t = useMessages(messages)
  const filters = useMessages(filterMessages)
  const { zoom } = useZoom()
  return (
    <ViewToolbar>
      <Sessions />
      {zoom !== 1 && (
        <Tooltip content={t.resetZoom} keys="mod+0">
          <Button variant="ghost" size="small" onClick={resetZoom}>{`${Math.round(zoom * 100)}%`}</Button>
        </Tooltip>
      )}
      <FilterField />
      <Menu align="end" trigger={<IconButton icon={ListFilter} label={filters.filter} />}>
        <FilterItems />
      </Menu>
      <Menu align="end" trigger={<IconButton icon={Ellipsis} label={t.boardMenu} />}>
        <BoardMenuItems />
      </Menu>
      <Tooltip content={t.newCard} keys="c">
        <Button variant="primary" icon={Plus} onClick={newCard}>
          {t.newCard}
        </Button>
      </Tooltip>
    </ViewToolbar>
  )
})
