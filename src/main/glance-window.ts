import { type BrowserWindow, globalShortcut, type Point, screen } from 'electron'
import { openPage } from './pages.ts'
import { placeGlance } from './placement.ts'

const SIZE = { width: 400, height: 540 }
/** A click on the tray first takes the focus away, which hides the window; that same click must not bring it back. */
const SAME_CLICK_MS = 250

/** The small window over everything else. It is hidden and not closed, so a half-typed idea is still there. */
export class GlanceWindow {
  private window: BrowserWindow | undefined
  private blurredAt = 0
  private shortcut = ''

  show(anchor?: Point): void {
    const { workArea } = screen.getDisplayNearestPoint(anchor ?? screen.getCursorScreenPoint())
    const window = this.window ?? this.open()
    window.setBounds(placeGlance(SIZE, anchor, workArea))
    window.show()
  }

  hide(): void {
    this.window?.hide()
  }

  toggle(anchor?: Point): void {
    if (this.window?.isVisible()) this.hide()
    else if (Date.now() - this.blurredAt > SAME_CLICK_MS) this.show(anchor)
  }

  /** False, with the earlier shortcut still in force, where this one is not valid or belongs to another program. */
  bindShortcut(accelerator: string): boolean {
    if (accelerator === this.shortcut) return true
    try {
      if (accelerator && !globalShortcut.register(accelerator, () => this.toggle())) return false
    } catch {
      return false
    }
    if (this.shortcut) globalShortcut.unregister(this.shortcut)
    this.shortcut = accelerator
    return true
  }

  private open(): BrowserWindow {
    const window = openPage('#/glance', {
      ...SIZE,
      show: false,
      frame: false,
      resizable: false,
      fullscreenable: false,
      alwaysOnTop: true,
      skipTaskbar: true,
    })
    window.setVisibleOnAllWorkspaces(true, { skipTransformProcessType: true })
    window.on('blur', () => {
      if (window.isVisible()) this.blurredAt = Date.now()
      window.hide()
    })
    window.on('closed', () => {
      this.window = undefined
    })
    this.window = window
    return window
  }
}
