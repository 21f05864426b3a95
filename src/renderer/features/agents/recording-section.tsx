import type { ReactElement } from 'react'
import { SUBAGENT_MODES } from '../../../core/board/model.ts'
import { attempt } from '../../client/call.ts'
import { useMessages } from '../../i18n/language.ts'
import { useBoard } from '../../stores/board.ts'
import { Select } from '../../ui/select.tsx'
import { SettingRow } from '../../ui/setting-row.tsx'
import { Switch } from '../../ui/toggles.tsx'
import { messages, subagentModeNames, subagentModeTexts } from './messages.ts'

export function RecordingSection(): ReactElement | null {
  const t = useMessages(messages)
  const subagentModes = useMessages(subagentModeNames)
  const subagentTexts = useMessages(subagentModeTexts)
  const settings = useBoard(({ header }) => header?.settings)
  if (!settings) return null
  return (
    <>
      <SettingRow title={t.capture} description={t.captureText}>
        <Switch
          label={t.capture}
          checked={settings.capture}
          onChange={(capture) => attempt('board.configure', { capture })}
        />
      </SettingRow>
      <SettingRow title={t.strict} description={t.strictText}>
        <Switch
          label={t.strict}
          checked={settings.strict}
          onChange={(strict) => attempt('board.configure', { strict })}
        />
      </SettingRow>
      <SettingRow title={t.subagents} description={subagentTexts[settings.subagents]}>
        <Select
          label={t.subagents}
          value={settings.subagents}
          options={SUBAGENT_MODES.map((value) => ({ value, label: subagentModes[value] }))}
          onChange={(subagents) => attempt('board.configure', { subagents })}
        />
      </SettingRow>
    </>
  )
}
