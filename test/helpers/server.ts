import { once } from 'node:events'
import http from 'node:http'
import type { Project, RunOptions } from './scratch.ts'

export interface Call {
  method?: string
  headers?: Record<string, string>
  body?: string
  /** Null sends none. */
  token?: string | null
}

/** A real `pb serve`, and a client that can send any header. */
export class Served {
  private static running: ReturnType<Project['start']>[] = []
  readonly origin: string
  readonly port: number
  readonly token: string

  private constructor(
    readonly url: string,
    readonly project: Project,
    readonly process: ReturnType<Project['start']>,
  ) {
    const address = new URL(url)
    this.origin = address.origin
    this.port = Number(address.port)
    this.token = address.searchParams.get('token') ?? ''
  }

  /** On a port that the system picks, unless `args` says otherwise. */
  static async start(project: Project, args = ['--port', '0'], options: RunOptions = {}) {
    const started = project.start(['serve', '--json', ...args], options)
    Served.running.push(started)
    await Promise.race([once(started.child.stdout, 'data'), started.finished])
    const { url } = JSON.parse(started.output.stdout || '{}')
    if (!url) throw new Error(`pb serve did not start: ${started.output.stderr}`)
    return new Served(url, project, started)
  }

  static async stopAll() {
    for (const { child, finished } of Served.running.splice(0)) {
      child.kill()
      await finished
    }
  }

  stop() {
    this.process.child.kill()
    return this.process.finished
  }

  private open(path: string, { method, headers, body, token = this.token }: Call) {
    return new Promise<http.IncomingMessage>((resolve, reject) => {
      const all = { ...(token !== null && { Authorization: `Bearer ${token}` }), ...headers }
      const options = { host: '127.0.0.1', port: this.port, path, method: method ?? (body ? 'POST' : 'GET') }
      http
        .request({ ...options, headers: all }, resolve)
        .on('error', reject)
        .end(body)
    })
  }

  async call(path: string, call: Call = {}) {
    const response = await this.open(path, call)
    const text = Buffer.concat(await response.toArray()).toString()
    return { status: response.statusCode, headers: response.headers, text, json: () => JSON.parse(text) }
  }

  async send(operation: string, input: object = {}) {
    const body = JSON.stringify({ operation, input, project: this.project.root })
    return (await this.call('/api', { body })).json()
  }

  /** Collects server-sent events as they arrive. */
  async events(headers: Record<string, string> = {}) {
    const response = await this.open('/events', { headers })
    let text = ''
    response.setEncoding('utf8').on('data', (chunk) => (text += chunk))
    response.on('error', () => {})
    const all = () =>
      [...text.matchAll(/^id: (.*)\nevent: (.*)\ndata: (.*)\n\n/gm)].map(([, id, type, data]) => ({
        id,
        type,
        data: JSON.parse(data),
      }))
    return { response, of: (type: string) => all().filter((event) => event.type === type) }
  }
}
