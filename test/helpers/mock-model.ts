import http from 'node:http'
import { json } from 'node:stream/consumers'
import { type Api, type Block, DIALECTS } from './mock-model/dialects.ts'

export type { Block }

/** An HTTP failure. It answers every later request of its lane too, since clients retry. */
export interface Failure {
  status: number
  body: unknown
  headers?: Record<string, string>
}

type Reply = string | Block | Block[] | Failure
/** A function runs when its request arrives, and the agent waits mid-turn until it resolves. */
export type Step = Reply | ((request: ModelRequest) => Reply | Promise<Reply>)

export interface Script {
  main?: Step[]
  /** Answers conversations whose first user message contains SUBAGENT_MARK. */
  subagent?: Step[]
  /** Answers requests without tools. */
  side?: Step[]
  /** Sent with every successful reply. */
  headers?: Record<string, string>
}

export interface ModelRequest {
  /** `side` is a request without tools, such as one for a title. */
  lane: 'main' | 'subagent' | 'side'
  // biome-ignore lint/suspicious/noExplicitAny: three vendors' request formats
  body: any
  /** Every string in the body, one after another: all that the model could read. */
  text: string
}

export const SUBAGENT_MARK = 'SUBTASK:'

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return value && typeof value === 'object' ? Object.values(value).flatMap(stringsIn) : []
}

function laneOf(body: ModelRequest['body']): ModelRequest['lane'] {
  const turns: { role?: string; type?: string }[] = body.messages ?? body.contents ?? body.input ?? []
  if (!body.tools?.length && !turns.some((turn) => turn.type === 'additional_tools')) return 'side'
  const opening = stringsIn(turns.find((turn) => turn.role === 'user'))
  return opening.some((text) => text.includes(SUBAGENT_MARK)) ? 'subagent' : 'main'
}

function apiAt(pathname: string): Api | undefined {
  if (pathname === '/v1/messages') return 'anthropic'
  if (pathname === '/v1/responses') return 'openai'
  return /:(?:streamG|g)enerateContent$/.test(pathname) ? 'gemini' : undefined
}

function sendJson(response: http.ServerResponse, status: number, body: unknown, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body))
}

const isFailure = (step: Step): step is Failure => typeof step === 'object' && 'status' in step

/** A model server that plays a script in the Anthropic, OpenAI Responses and Gemini protocols. */
export class MockModel {
  readonly requests: ModelRequest[] = []
  /** What step functions threw, such as a failed expectation. */
  readonly errors: unknown[] = []
  private readonly steps: Record<ModelRequest['lane'], Step[]>
  private readonly server = http.createServer((request, response) => {
    this.answer(request, response).catch((error) => {
      if (request.complete) this.errors.push(error)
      sendJson(response, 400, { error: { message: String(error) } })
    })
  })

  constructor(private readonly script: Script) {
    this.steps = {
      main: [...(script.main ?? [])],
      subagent: [...(script.subagent ?? [])],
      side: [...(script.side ?? [])],
    }
  }

  listen(socketPath: string) {
    return new Promise<void>((resolve, reject) => this.server.once('error', reject).listen(socketPath, resolve))
  }

  close() {
    this.server.close()
    this.server.closeAllConnections()
  }

  private async replyTo(request: ModelRequest): Promise<Block[] | Failure> {
    const steps = this.steps[request.lane]
    const step = steps.shift() ?? 'Done.'
    const reply = typeof step === 'function' ? await step(request) : step
    if (!isFailure(reply)) return typeof reply === 'string' ? [{ text: reply }] : [reply].flat()
    steps.unshift(reply)
    return reply
  }

  private async answer(incoming: http.IncomingMessage, response: http.ServerResponse) {
    const [pathname = ''] = (incoming.url ?? '').split('?')
    if (/count_?tokens$/i.test(pathname)) return sendJson(response, 200, { input_tokens: 100, totalTokens: 100 })
    const api = apiAt(pathname)
    if (!api || incoming.method !== 'POST') return sendJson(response, 404, { error: { message: 'Not mocked' } })

    const body: ModelRequest['body'] = await json(incoming)
    const request = { lane: laneOf(body), body, text: stringsIn(body).join('\n') }
    this.requests.push(request)
    const reply = await this.replyTo(request)
    if (!Array.isArray(reply)) return sendJson(response, reply.status, reply.body, reply.headers)

    const { whole, events } = DIALECTS[api](reply, body.model)
    if (!body.stream && !pathname.includes(':stream')) return sendJson(response, 200, whole, this.script.headers)
    response.writeHead(200, { 'content-type': 'text/event-stream', ...this.script.headers })
    for (const event of events) {
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`)
    }
    response.end()
  }
}

/** A step that holds the agent mid-turn: await `reached`, look around, then `release()`. */
export function hold(reply: Reply = 'Done.') {
  let arrive: (request: ModelRequest) => void
  let release = () => {}
  const reached = new Promise<ModelRequest>((resolve) => (arrive = resolve))
  const released = new Promise<void>((resolve) => (release = resolve))
  const step: Step = async (request) => {
    arrive(request)
    await released
    return reply
  }
  return { step, reached, release }
}
