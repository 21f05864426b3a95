import { showProblem } from '../../client/call.ts'
import { openDialog } from '../../stores/dialogs.ts'

let shown: Promise<void> | undefined

/** `section` is the id of a settings section. */
export function openSettings(section?: string): Promise<void> {
  shown ??= import('./settings-dialog.tsx')
    .then(({ SettingsDialog }) => openDialog(SettingsDialog, { section }), showProblem)
    .finally(() => {
      shown = undefined
    })
  return shown
}
