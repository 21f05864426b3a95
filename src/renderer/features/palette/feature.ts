import { Keyboard, Search } from 'lucide-react'
import { textsOf } from '../../i18n/language.ts'
import type { Feature } from '../../registry/feature.ts'
import { messages } from './messages.ts'
import { loadPalette, openPalette, openShortcutSheet } from './open.ts'

const AFTER_LAUNCH_MS = 1000

export const feature: Feature = {
  commands: () => {
    const t = textsOf(messages)
    return [
      { id: 'palette', title: t.palette, icon: Search, keys: 'mod+k', run: openPalette },
      { id: 'shortcuts', title: t.shortcuts, icon: Keyboard, keys: '?', run: openShortcutSheet },
    ]
  },
  // People type straight after the shortcut, so the palette must be there already.
  onStart: () => setTimeout(loadPalette, AFTER_LAUNCH_MS),
}
