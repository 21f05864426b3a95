import type { HttpBindings } from '@hono/node-server'
import type { Context, MiddlewareHandler } from 'hono'
import type { ContentfulStatusCode } from 'hono/utils/http-status'
import type { OperationReply } from '../../api/client.ts'
import { CONTENT_POLICY } from '../../api/content-policy.ts'
import { TOKEN_PARAMETER } from '../../api/http.ts'
import type { ProblemData } from '../../core/problem.ts'
import { isSameSecret, userToken } from './token.ts'

export interface ServerEnvironment {
  Bindings: HttpBindings
}
export type RequestContext = Context<ServerEnvironment>

/** With any port, since a forwarded one differs from the server's. */
const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/i

const SECURITY_HEADERS = {
  'Content-Security-Policy': CONTENT_POLICY,
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cache-Control': 'no-store',
}

export const portOf = (context: RequestContext): number => context.env.incoming.socket.localPort ?? 0

export function refuse(context: Context, status: ContentfulStatusCode, problem: ProblemData): Response {
  return context.json({ ok: false, problem } satisfies OperationReply, status)
}

/** Stops pages of other sites, and names that were pointed at this machine. */
export const onlyLocalPages: MiddlewareHandler<ServerEnvironment> = async (context, next) => {
  for (const [name, value] of Object.entries(SECURITY_HEADERS)) context.header(name, value)
  const { host = '', origin } = context.env.incoming.headers
  if (LOOPBACK_HOST.test(host) && (origin === undefined || origin === `http://${host}`)) return next()
  const message = 'Pulseboard answers only its own pages, at 127.0.0.1 or localhost.'
  return refuse(context, 403, { code: 'refused', message, reason: 'foreign-origin' })
}

/** Never a cookie: browsers send those to every port of a host. */
export async function hasToken(context: Context): Promise<boolean> {
  const bearer = /^Bearer +(\S+)$/i.exec(context.req.header('Authorization') ?? '')?.[1]
  return isSameSecret(bearer ?? context.req.query(TOKEN_PARAMETER) ?? '', await userToken())
}

export const requireToken: MiddlewareHandler = async (context, next) => {
  if (await hasToken(context)) return next()
  context.header('WWW-Authenticate', 'Bearer')
  const message = 'The address does not carry your token.'
  return refuse(context, 401, { code: 'refused', message, reason: 'unauthorized', fix: 'pb open' })
}
