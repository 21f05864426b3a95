import { showProblem } from '../../client/call.ts'
import { openDialog } from '../../stores/dialogs.ts'

let paletteOpen = false

export const loadPalette = (): Promise<typeof import('./palette.tsx')> => import('./palette.tsx')

export async function openPalette(): Promise<void> {
  if (paletteOpen) return
  paletteOpen = true
  await loadPalette().then(({ Palette }) => openDialog(Palette, {}), showProblem)
  paletteOpen = false
}

export function openShortcutSheet(): Promise<void> {
  return import('./shortcut-sheet.tsx').then(({ ShortcutSheet }) => openDialog(ShortcutSheet, {}), showProblem)
}
