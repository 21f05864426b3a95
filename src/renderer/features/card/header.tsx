import { Archive, Copy, Ellipsis, RotateCcw, SquareTerminal, Trash2, X } from 'lucide-react'
import { Tabs } from 'radix-ui'
import { type ReactElement, useState } from 'react'
import { columnOf } from '../../../core/board/columns.ts'
import { attempt } from '../../client/call.ts'
import { useQuery } from '../../client/use-query.ts'
import { useMessages } from '../../i18n/language.ts'
import { commonMessages } from '../../i18n/messages.ts'
import { useBoard, useColumns } from '../../stores/board.ts'
import { closeCard } from '../../stores/route.ts'
import { Button, IconButton } from '../../ui/button.tsx'
import { copyText } from '../../ui/clipboard.ts'
import { ColumnIcon } from '../../ui/icons.tsx'
import { Menu, MenuItem, MenuSeparator } from '../../ui/menu.tsx'
import { TextField } from '../../ui/text-field.tsx'
import { useNewText } from './add-line.tsx'
import { CYCLE_ICONS } from './cycle-icons.ts'
import { cardMessages, cycleNames } from './messages.ts'
import { useOpenCard } from './open-card.ts'
import styles from './panel.module.css'
import pickers from './pickers.module.css'
import { Popover } from './popover.tsx'

function ReopenForm(): ReactElement {
  const t = useMessages(cardMessages)
  const names = useMessages(cycleNames)
  const { write } = useOpenCard()
  const [as, setAs] = useState<'bug' | 'improvement'>('bug')
  const { text, change, submit } = useNewText('reopen', (reason) => write('card.reopen', { as, text: reason }))
  const question = as === 'bug' ? t.whatIsWrong : t.whatToImprove
  return (
    <div className={pickers.finder}>
      <div className={pickers.fields}>
        <TextField label={question} placeholder={question} value={text} onChange={change} onSubmit={submit} />
      </div>
      <div className={pickers.fields}>
        {(['bug', 'improvement'] as const).map((kind) => (
          <Button
            key={kind}
            variant="ghost"
            size="small"
            icon={CYCLE_ICONS[kind]}
            aria-pressed={kind === as}
            onClick={() => setAs(kind)}
          >
            {names[kind]}
          </Button>
        ))}
        <Button variant="primary" size="small" className={styles.end} disabled={!text.trim()} onClick={submit}>
          {t.reopen}
        </Button>
      </div>
    </div>
  )
}

export function Header(): ReactElement {
  const t = useMessages(cardMessages)
  const common = useMessages(commonMessages)
  const { card, locked, archived } = useOpenCard()
  const boardName = useBoard(({ header }) => header?.name)
  const { kind } = columnOf({ columns: useColumns() }, card)
  const resume = useQuery('insight.resume', { card: String(card.num) }).data
  return (
    <div className={styles.header}>
      <ColumnIcon kind={kind} />
      <span className="truncate">{boardName}</span>
      <b>#{card.num}</b>
      {archived && (
        <span className={styles.badge}>
          <Archive size={12} />
          {t.archived}
        </span>
      )}
      <Tabs.List className={styles.tabs} aria-label={t.card}>
        {(['details', 'graph'] as const).map((tab) => (
          <Tabs.Trigger key={tab} value={tab}>
            {t[tab]}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      <div className={styles.actions}>
        {!locked && (kind === 'done' || kind === 'review') && (
          <Popover label={t.reopen} trigger={<Button icon={RotateCcw}>{t.reopen}</Button>}>
            {() => <ReopenForm />}
          </Popover>
        )}
        {resume && <IconButton icon={SquareTerminal} label={t.copyResume} onClick={() => copyText(resume)} />}
        <Menu align="end" trigger={<IconButton icon={Ellipsis} label={t.more} />}>
          <MenuItem icon={<Copy />} onSelect={() => copyText(`#${card.num} ${card.title}`)}>
            {t.copyReference}
          </MenuItem>
          <MenuSeparator />
          <MenuItem
            danger
            icon={<Trash2 />}
            disabled={locked}
            onSelect={() => attempt('card.delete', { cards: [card.id] })}
          >
            {t.deleteCard}
          </MenuItem>
        </Menu>
        <IconButton icon={X} label={common.close} keys="escape" onClick={closeCard} />
      </div>
    </div>
  )
}
