import type { Transport } from '../../api/client.ts'
import { createHttpTransport } from './http-transport.ts'

/** The desktop app's preload script provides the bridge. Without it, this page came from the HTTP server. */
export const transport: Transport = (window as { pulseboard?: Transport }).pulseboard ?? createHttpTransport()
