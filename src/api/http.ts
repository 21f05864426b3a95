import type { HostInfo } from './client.ts'

/** What the server and the browser's transport agree on, beyond operations and events. */

export const TOKEN_PARAMETER = 'token'

/** The answer of `GET /host`. */
export interface Handshake extends HostInfo {
  /** The port that the server listens on, which differs from the page's behind a forwarded port. */
  port: number
  /** Events resume from here. */
  cursor: string
}

/** HMAC-SHA-256 in hexadecimal: shows that the token is known without giving it away. */
export async function sign(token: string, message: string): Promise<string> {
  const encoder = new TextEncoder()
  const algorithm = { name: 'HMAC', hash: 'SHA-256' }
  const key = await crypto.subtle.importKey('raw', encoder.encode(token), algorithm, false, ['sign'])
  const signature = new Uint8Array(await crypto.subtle.sign(algorithm, key, encoder.encode(message)))
  return Array.from(signature, (byte) => byte.toString(16).padStart(2, '0')).join('')
}

/** Names the port, so that a program on another one cannot pass the challenge on to a real server. */
export function proofOfServer(token: string, port: number, challenge: string): Promise<string> {
  return sign(token, `server ${port} ${challenge}`)
}
