import { chordOf, isComposing, isInLayer, isTyping } from '../ui/keys.ts'
import { actionCommands, navigationCommands } from './commands.ts'

const SEQUENCE_MS = 1500
/** These mean nothing to a text field or a dialog, so they work everywhere. */
const ALWAYS = ['mod+k', 'mod+,']

/** Binds the `keys` of every command. Returns the function that unbinds them. */
export function bindShortcuts(): () => void {
  let first = { chord: '', at: 0 }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.defaultPrevented || isComposing(event)) return
    const chord = chordOf(event)
    if (!ALWAYS.includes(chord) && (isTyping(event) || isInLayer(event))) return
    const keys = first.chord && event.timeStamp - first.at < SEQUENCE_MS ? `${first.chord} ${chord}` : chord
    const commands = [...navigationCommands(), ...actionCommands()]
    const command = commands.find((candidate) => candidate.keys === keys)
    const begins = commands.some((candidate) => candidate.keys?.startsWith(`${keys} `))
    first = { chord: begins ? keys : '', at: event.timeStamp }
    if (command || keys !== chord) event.preventDefault()
    command?.run()
  }

  document.addEventListener('keydown', onKeyDown)
  return () => document.removeEventListener('keydown', onKeyDown)
}
