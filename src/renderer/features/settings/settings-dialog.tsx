import { Bell, Monitor, SlidersHorizontal, SquareKanban, X } from 'lucide-react'
import { Tabs } from 'radix-ui'
import { type ReactElement, useState } from 'react'
import { transport } from '../../client/transport.ts'
import { textsOf, useMessages } from '../../i18n/language.ts'
import { commonMessages } from '../../i18n/messages.ts'
import type { SettingsSection } from '../../registry/feature.ts'
import { features } from '../../registry/features.ts'
import { Boundary } from '../../shell/boundary.tsx'
import { useBoard } from '../../stores/board.ts'
import type { DialogProps } from '../../stores/dialogs.ts'
import { IconButton } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { messages } from './messages.ts'
import { BoardSection, DesktopSection, GeneralSection, NotificationsSection } from './sections.tsx'
import styles from './settings.module.css'

function section(
  id: 'general' | 'desktop' | 'notifications' | 'board',
  icon: SettingsSection['icon'],
  component: SettingsSection['component'],
): SettingsSection {
  return { id, icon, component, title: () => textsOf(messages)[id], scope: id === 'board' ? 'project' : 'global' }
}

const SECTIONS = [
  section('general', SlidersHorizontal, GeneralSection),
  ...(transport.desktop
    ? [section('desktop', Monitor, DesktopSection), section('notifications', Bell, NotificationsSection)]
    : []),
  section('board', SquareKanban, BoardSection),
  ...features.flatMap(({ settings }) => settings ?? []),
]

const tabsOf = (scope: SettingsSection['scope']): ReactElement[] =>
  SECTIONS.filter((candidate) => candidate.scope === scope).map(({ id, title, icon: Icon }) => (
    <Tabs.Trigger key={id} value={id} className={styles.tab}>
      <Icon size={15} />
      {title()}
    </Tabs.Trigger>
  ))

export function SettingsDialog(props: DialogProps & { section: string | undefined }): ReactElement {
  const t = useMessages(messages)
  const common = useMessages(commonMessages)
  const boardName = useBoard(({ header }) => header?.name)
  const [chosen, choose] = useState(props.section)
  const offered = SECTIONS.filter(({ scope }) => scope === 'global' || boardName)
  const current = offered.find(({ id }) => id === chosen) ?? (offered[0] as SettingsSection)
  return (
    <Dialog title={t.settings} size="large" bare onClose={props.onClose}>
      <Tabs.Root className={styles.settings} orientation="vertical" value={current.id} onValueChange={choose}>
        <Tabs.List className={styles.tabs} aria-label={t.settings}>
          <div className={styles.group} aria-hidden>
            {t.settings}
          </div>
          {tabsOf('global')}
          {boardName && (
            <>
              <div className={styles.group} aria-hidden>
                {boardName}
              </div>
              {tabsOf('project')}
            </>
          )}
        </Tabs.List>
        <Tabs.Content key={current.id} value={current.id} className={styles.panel} tabIndex={-1}>
          <h3>{current.title()}</h3>
          <Boundary>
            <current.component />
          </Boundary>
        </Tabs.Content>
      </Tabs.Root>
      <IconButton className={styles.close} icon={X} label={common.close} onClick={props.onClose} />
    </Dialog>
  )
}
