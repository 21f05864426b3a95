import { TOKEN_PARAMETER } from '../../api/http.ts'
import { LOOPBACK } from './ports.ts'
import { ticketFor, userToken } from './token.ts'

function address(port: number, query: Record<string, string>, card: string | undefined): string {
  return `http://${LOOPBACK}:${port}/?${new URLSearchParams(query)}${card ? `#/board?card=${card}` : ''}`
}

/** The address to print, or to keep as a bookmark. */
export async function lastingAddress(port: number, card?: string): Promise<string> {
  return address(port, { [TOKEN_PARAMETER]: await userToken() }, card)
}

/** The address to start a browser with. It leads once to the lasting one. */
export async function launchAddress(port: number, card?: string): Promise<string> {
  return address(port, { ticket: await ticketFor(port) }, card)
}
