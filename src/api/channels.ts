import type { DesktopFeatures, Preferences, Transport } from './client.ts'
import type { LiveEvent } from './events.ts'

/** The IPC channels on which a window asks and the main process answers. */
export type Calls = Pick<Transport, 'send' | 'host' | 'readPreferences' | 'writePreferences'> & DesktopFeatures

/** The IPC channels on which the main process tells its windows. */
export interface Broadcasts {
  event: LiveEvent
  preferences: Preferences
}
