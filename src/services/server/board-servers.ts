import { createServer, type RequestListener, type Server } from 'node:http'
import type { TaskProgress } from '../../api/events.ts'
import { describeProblem } from '../../core/problem.ts'
import type { LiveHub } from '../live/hub.ts'
import { EventLog } from './event-log.ts'
import { listenOnPort, listenOnStickyPort } from './ports.ts'

export interface Served {
  port: number
  /** Another Pulseboard process had the port already. */
  elsewhere: boolean
}

function stop(server: Server): Promise<unknown> {
  return new Promise((resolve) => server.close(resolve).closeAllConnections())
}

/** The HTTP servers of one process. Until a request comes, each is a listening socket and no more. */
export class BoardServers {
  private readonly hub: LiveHub
  private readonly log: EventLog
  private readonly servers = new Map<string | null, { server: Server; port: number }>()
  private readonly tasks = new Map<string | null, TaskProgress | null>()
  private readonly subscriptions: (() => void)[] = []
  /** Ports are taken one at a time, so that projects get them in their order. */
  private queue: Promise<unknown> = Promise.resolve()
  private openRequests = 0
  private lastRequestAt = Date.now()

  constructor(hub: LiveHub) {
    this.hub = hub
    this.log = new EventLog(hub)
    const unsubscribe = hub.subscribe((event) => {
      if (event.type !== 'progress') return
      const { type: _, project, ...task } = event
      this.tasks.set(project, task.finished ? null : task)
    })
    this.subscriptions.push(unsubscribe)
  }

  /** Serves one project, or with null the project list, on its sticky port unless another is named. */
  serve(root: string | null, namedPort?: number): Promise<Served> {
    return this.inTurn(async () => {
      const known = this.servers.get(root)
      if (known) return { port: known.port, elsewhere: false }
      const server = this.serverFor(root)
      // A board's own port may be served, now or later, by a process that hides nothing.
      const isSticky = namedPort === undefined && !this.hub.isAnonymous
      const port = await (isSticky ? listenOnStickyPort(server, root) : listenOnPort(server, namedPort ?? 0))
      if (server.listening) this.servers.set(root, { server, port })
      return { port, elsewhere: !server.listening }
    })
  }

  /** Serves every registered project, as they come and go. */
  followProjects(): void {
    const follow = (): void => {
      const roots = this.hub.projects().map(({ root }) => root)
      for (const root of roots) {
        this.serve(root).catch((error) => console.error(`${root} is not served: ${describeProblem(error).message}`))
      }
      void this.stopAllBut(roots)
    }
    this.subscriptions.push(this.hub.subscribe(({ type }) => type === 'projects' && follow()))
    follow()
  }

  /** An address to hand to the system's browser. */
  async browserAddress(root: string): Promise<string> {
    const { launchAddress } = await import('./addresses.ts')
    return launchAddress((await this.serve(root)).port)
  }

  idleMs(): number {
    return this.openRequests > 0 ? 0 : Date.now() - this.lastRequestAt
  }

  async close(): Promise<void> {
    for (const unsubscribe of this.subscriptions) unsubscribe()
    await this.stopAllBut([])
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(work)
    this.queue = result.catch(() => {})
    return result
  }

  private stopAllBut(roots: (string | null)[]): Promise<void> {
    return this.inTurn(async () => {
      for (const [root, { server }] of this.servers) {
        if (roots.includes(root)) continue
        this.servers.delete(root)
        await stop(server)
      }
    })
  }

  private serverFor(root: string | null): Server {
    const site = { hub: this.hub, log: this.log, root, runningTask: () => this.tasks.get(root) ?? null }
    let listener: Promise<RequestListener> | undefined
    return createServer(async (request, response) => {
      this.openRequests++
      response.once('close', () => {
        this.openRequests--
        this.lastRequestAt = Date.now()
      })
      listener ??= import('./routes.ts').then(({ requestListenerFor }) => requestListenerFor(site))
      await listener.then((answer) => answer(request, response)).catch(() => response.destroy())
    })
  }
}

/** What the desktop app calls. */
export function serveProjects(hub: LiveHub): BoardServers {
  const servers = new BoardServers(hub)
  servers.followProjects()
  return servers
}
