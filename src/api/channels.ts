import type { DesktopFeatures, OperationRequest, Preferences, Transport } from './client.ts'
import type { LiveEvent } from './events.ts'

/** The IPC channels on which a window asks and the main process answers. */
export interface Calls extends Pick<Transport, 'host' | 'readPreferences' | 'writePreferences'>, DesktopFeatures {
  /** The reply is JSON, which crosses to the page several times faster than a board's many small objects. */
  send(request: OperationRequest): Promise<string>
}

/** The IPC channels on which the main process tells its windows. */
export interface Broadcasts {
  event: LiveEvent
  preferences: Preferences
}
