import { Menu, type MenuItemConstructorOptions, type WebContents } from 'electron'
import type { Messages } from './messages.ts'

type Role = keyof Messages & NonNullable<MenuItemConstructorOptions['role']>

/** Electron's own labels for its roles are English only. */
function roles(messages: Messages, ...groups: Role[][]): MenuItemConstructorOptions[] {
  return groups.flatMap((group, index): MenuItemConstructorOptions[] => [
    ...(index > 0 ? [{ type: 'separator' as const }] : []),
    ...group.map((role) => ({ role, label: messages[role] })),
  ])
}

export function setApplicationMenu(messages: Messages, showGlance: () => void): void {
  const isMac = process.platform === 'darwin'
  const glance = { id: 'glance', label: messages.glance, click: showGlance }
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac
        ? [{ role: 'appMenu' as const, submenu: roles(messages, ['about'], ['hide', 'hideOthers'], ['quit']) }]
        : []),
      {
        label: messages.file,
        submenu: isMac ? roles(messages, ['close']) : roles(messages, ['about'], ['close', 'quit']),
      },
      { label: messages.edit, submenu: roles(messages, ['undo', 'redo'], ['cut', 'copy', 'paste', 'selectAll']) },
      {
        label: messages.view,
        submenu: roles(messages, ['reload'], ['resetZoom', 'zoomIn', 'zoomOut'], ['togglefullscreen']),
      },
      { label: messages.window, submenu: [glance, ...roles(messages, ['minimize'])] },
    ]),
  )
}

/** Electron gives text fields no menu of their own. */
export function addTextMenu(contents: WebContents, messages: () => Messages): void {
  contents.on('context-menu', (_, { isEditable, selectionText }) => {
    if (!isEditable && !selectionText) return
    Menu.buildFromTemplate(roles(messages(), isEditable ? ['cut', 'copy', 'paste', 'selectAll'] : ['copy'])).popup()
  })
}
