import { type ElectronApplication, expect } from '@playwright/test'
import { TRAY_ICON, xdotool } from './desktop.ts'

interface Shown {
  icon: 'idle' | 'working' | 'needs-you'
  labels: string[]
  /** The labels that can be chosen. */
  choices: string[]
  changedAt: number
  isOpen: boolean
}

export const trayOf = (app: ElectronApplication): Promise<Shown> => app.evaluate(() => globalThis.trayShows)

export const trayLabels = async (app: ElectronApplication) => (await trayOf(app)).labels

export const trayIcon = async (app: ElectronApplication) => (await trayOf(app)).icon

/** With a real right click, repeated until the icon has been docked. */
export async function openTrayMenu(app: ElectronApplication) {
  await expect(async () => {
    if (!(await trayOf(app)).isOpen) xdotool('mousemove', TRAY_ICON.x, TRAY_ICON.y, 'click', 3)
    await expect.poll(async () => (await trayOf(app)).isOpen, { timeout: 3_000 }).toBe(true)
  }).toPass()
}

/** Opens the real menu and walks to an item with real keys. */
export async function chooseInTray(app: ElectronApplication, label: string) {
  await expect.poll(() => trayLabels(app)).toContain(label)
  await openTrayMenu(app)
  const position = (await trayOf(app)).choices.indexOf(label)
  xdotool('key', ...Array(position + 1).fill('Down'), 'Return')
}
