import { type ReactElement, type ReactNode, useEffect } from 'react'
import { DISPATCH_CLIENTS, type DispatchSettings } from '../../../core/dispatch/model.ts'
import { clientNames } from '../../../core/messages/dispatch.ts'
import { useMessages } from '../../i18n/language.ts'
import { useBoard } from '../../stores/board.ts'
import { showToast } from '../../stores/toasts.ts'
import { Select } from '../../ui/select.tsx'
import { linesOf, SettingField } from '../../ui/setting-field.tsx'
import { SettingRow } from '../../ui/setting-row.tsx'
import { ErrorState, LoadingState } from '../../ui/states.tsx'
import { Checkbox, Switch } from '../../ui/toggles.tsx'
import { BrowserNote, mayApprove } from './exact-text.tsx'
import { settingHints, settingNames } from './setting-messages.ts'
import styles from './settings.module.css'
import { act, refreshDispatch, useDispatch } from './store.ts'

type Key = keyof DispatchSettings & keyof (typeof settingNames)['en']
type KeyOf<Value> = { [Name in Key]: DispatchSettings[Name] extends Value ? Name : never }[Key]

/** Digits, perhaps in groups of three. `1,5` is left to be refused, since it may mean either of two numbers. */
const NUMBER = /^(?:\d+|\d{1,3}(?:[, _]\d{3})+)(?:\.\d+)?$/

function Controls({ settings }: { settings: DispatchSettings }): ReactElement {
  const t = useMessages(settingNames)
  const hints: Partial<Record<Key, string>> = useMessages(settingHints)
  const clients = useMessages(clientNames)
  const project = useBoard((board) => board.project)
  const save = (change: Partial<DispatchSettings>): Promise<unknown> => act('dispatch.configure', change, project)

  const row = (key: Key, control: ReactNode): ReactElement => (
    <SettingRow title={t[key]} description={hints[key]}>
      {control}
    </SettingRow>
  )
  const toggle = (key: KeyOf<boolean>): ReactElement =>
    row(key, <Switch label={t[key]} checked={settings[key]} onChange={(on) => save({ [key]: on })} />)
  const commands = (key: 'command' | 'setup' | 'checks' | 'allow', example: string): ReactElement => {
    const value = settings[key]
    return row(
      key,
      <SettingField
        multiline
        className={styles.commands}
        label={t[key]}
        placeholder={example}
        value={[value].flat().join('\n')}
        onSave={(text) => save({ [key]: Array.isArray(value) ? linesOf(text) : text })}
      />,
    )
  }
  const short = (key: Key, placeholder: string, onSave: (text: string) => Promise<unknown>): ReactElement =>
    row(
      key,
      <SettingField
        className={styles.short}
        label={t[key]}
        placeholder={placeholder}
        value={settings[key]?.toLocaleString('en') ?? ''}
        onSave={(text) => onSave(text.trim())}
      />,
    )
  const number = (key: KeyOf<number | null>, isOptional = false): ReactElement =>
    short(key, isOptional ? t.noLimit : '', async (text) => {
      const digits = text.normalize('NFKC')
      if (NUMBER.test(digits)) return save({ [key]: Number(digits.replace(/[, _]/g, '')) })
      return isOptional && !text ? save({ [key]: null }) : showToast({ title: t.notANumber(text), tone: 'error' })
    })

  const { client, fallbacks, chains } = settings
  const others = DISPATCH_CLIENTS.filter((other) => other !== client && (other !== 'command' || settings.command))
  return (
    <fieldset className={styles.settings} disabled={!mayApprove}>
      <BrowserNote command="pb dispatch config" />
      {toggle('enabled')}
      <h4>{t.agent}</h4>
      {row(
        'client',
        <Select
          className={styles.short}
          label={t.client}
          value={client}
          options={DISPATCH_CLIENTS.map((value) => ({ value, label: clients[value] }))}
          onChange={(value) => save({ client: value })}
        />,
      )}
      {commands('command', './scripts/agent.sh')}
      {row(
        'fallbacks',
        others.map((other) => (
          // biome-ignore lint/a11y/noLabelWithoutControl: the checkbox is a button
          <label key={other}>
            <Checkbox
              checked={fallbacks.includes(other)}
              onChange={(on) =>
                save({ fallbacks: on ? [...fallbacks, other] : fallbacks.filter((one) => one !== other) })
              }
            />
            {clients[other]}
          </label>
        )),
      )}
      {commands('allow', 'npm run lint')}
      <h4>{t.work}</h4>
      {commands('setup', 'npm ci')}
      {commands('checks', 'npm test')}
      {number('retries')}
      {short('branch', t.currentBranch, (branch) => save({ branch }))}
      {row(
        'chains',
        <Select
          className={styles.short}
          label={t.chains}
          value={chains}
          options={[
            { value: 'checks', label: t.afterChecks },
            { value: 'merge', label: t.afterMerge },
          ]}
          onChange={(value: typeof chains) => save({ chains: value })}
        />,
      )}
      <h4>{t.pace}</h4>
      {number('concurrency')}
      {number('reviewCap')}
      {short('quietHours', '09:00-18:00', (text) => save({ quietHours: text || null }))}
      <h4>{t.budgets}</h4>
      {number('runMinutes')}
      {number('runTokens', true)}
      {number('dayMinutes', true)}
      {number('dayTokens', true)}
      {number('quotaPercent')}
      {toggle('resumeAfterLimit')}
    </fieldset>
  )
}

export function DispatcherSection(): ReactElement {
  const { status, problem } = useDispatch()
  useEffect(() => void refreshDispatch(), [])
  if (problem) return <ErrorState problem={problem} onRetry={refreshDispatch} />
  return status ? <Controls settings={status.settings} /> : <LoadingState />
}
