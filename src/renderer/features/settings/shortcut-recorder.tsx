import { X } from 'lucide-react'
import { type KeyboardEvent, type ReactElement, useState } from 'react'
import { useMessages } from '../../i18n/language.ts'
import { Button, IconButton } from '../../ui/button.tsx'
import { Kbd } from '../../ui/kbd.tsx'
import { IS_MAC } from '../../ui/keys.ts'
import { messages } from './messages.ts'

/** An Electron accelerator. It goes by the key's place, since Alt changes the character on a Mac. */
function acceleratorOf({ code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string | undefined {
  const key = /^(?:Key|Digit|Arrow)(\w+)$|^(F\d+|Space)$/.exec(code)?.findLast(Boolean)
  if (!key || !(ctrlKey || metaKey || altKey)) return undefined
  const [main, other] = IS_MAC ? [metaKey, ctrlKey && 'Control'] : [ctrlKey, metaKey && 'Super']
  return [main && 'CommandOrControl', other, altKey && 'Alt', shiftKey && 'Shift', key].filter(Boolean).join('+')
}

export function ShortcutRecorder(props: { value: string; onChange: (accelerator: string) => unknown }): ReactElement {
  const { value, onChange } = props
  const t = useMessages(messages)
  const [listening, setListening] = useState(false)

  function onKeyDown(event: KeyboardEvent): void {
    const accelerator = acceleratorOf(event)
    if (!listening || !(accelerator || event.key === 'Escape')) return
    event.preventDefault()
    setListening(false)
    if (accelerator) onChange(accelerator)
  }

  const shown = value ? <Kbd keys={value.replace('CommandOrControl', 'mod').toLowerCase()} /> : t.noShortcut
  return (
    <>
      {value && <IconButton size="small" icon={X} label={t.clearShortcut} onClick={() => onChange('')} />}
      <Button
        data-handles-escape={listening ? '' : undefined}
        onClick={() => setListening(!listening)}
        onBlur={() => setListening(false)}
        onKeyDown={onKeyDown}
      >
        <span className="visually-hidden">{t.glanceShortcut}</span>
        {listening ? t.pressKeys : shown}
      </Button>
    </>
  )
}
