import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { type Project, Scratch } from '../helpers/scratch.ts'
import { Served } from '../helpers/server.ts'

const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000, interval: 25 })
const registryFile = (scratch: Scratch) => path.join(scratch.userFolder, 'projects.json')
const portsIn = (scratch: Scratch) =>
  JSON.parse(fs.readFileSync(registryFile(scratch), 'utf8')).projects.map(({ port }) => port)

async function servedShop() {
  const shop = new Scratch().project()
  shop.json(['add', 'Secret plan'])
  return { shop, server: await Served.start(shop) }
}

/** Listens on a port far up the range, away from those that other tests are given, and makes it the project's. */
async function occupyPortOf({ scratch, root }: Project) {
  for (let port = 8400 + (process.pid % 400); ; port++) {
    const other = net.createServer().listen(port, '127.0.0.1')
    if (!(await once(other, 'listening').catch(() => false))) continue
    fs.writeFileSync(registryFile(scratch), JSON.stringify({ formatVersion: 1, projects: [{ root, port }] }))
    return { other, port }
  }
}

afterEach(() => Served.stopAll())

describe('access', () => {
  test('without the token, only a bare liveness answer is given', async () => {
    const { server } = await servedShop()
    for (const token of [null, 'wrong', server.token.slice(0, -1)]) {
      expect((await server.call('/health', { token })).json()).toEqual({ ok: true })
      for (const address of ['/', '/host', '/rev', '/progress', '/events', '/app/key/index.html', '/other']) {
        const { status, text } = await server.call(address, { token })
        expect([address, status]).toEqual([address, 401])
        expect(text).not.toMatch(/Secret|shop/)
      }
      expect((await server.call('/api', { token, body: '{}' })).status).toBe(401)
    }
    expect((await server.call(`/rev?token=${server.token}`, { token: null })).status).toBe(200)
  })

  test('a foreign Host or Origin is refused even with the token, and the board stays as it was', async () => {
    const { shop, server } = await servedShop()
    const body = JSON.stringify({ operation: 'card.delete', input: { cards: ['1'] }, project: shop.root })
    const foreign: Record<string, string>[] = [
      { Host: 'example.com' },
      { Host: `127.0.0.1.example.com:${server.port}` },
      { Origin: 'http://example.com' },
      { Origin: 'null' },
      { Origin: `http://127.0.0.1:${server.port + 1}` },
    ]
    for (const headers of foreign) {
      expect((await server.call('/api', { body, headers })).status).toBe(403)
      expect((await server.call('/health', { headers })).status).toBe(403)
    }
    expect(shop.json(['list'])).toHaveLength(1)
  })

  test('a page behind a forwarded port is served', async () => {
    const { server } = await servedShop()
    const headers = { Host: 'localhost:9000', Origin: 'http://localhost:9000' }
    expect((await server.call('/host', { headers })).json()).toMatchObject({ port: server.port })
  })

  test('the token is private, is set in no cookie and leaves by no referrer', async () => {
    const { shop, server } = await servedShop()
    const { headers } = await server.call(`/?token=${server.token}`, { token: null })
    expect(headers).toMatchObject({ 'referrer-policy': 'no-referrer', 'cache-control': 'no-store' })
    expect(headers['content-security-policy']).toContain("script-src 'self';")
    expect(headers['set-cookie']).toBeUndefined()
    const file = path.join(shop.scratch.userFolder, 'token')
    if (process.platform !== 'win32') expect(fs.statSync(file).mode & 0o077).toBe(0)
    fs.rmSync(file)
    expect((await server.call('/rev')).status).toBe(401)
  })

  test('bad requests get a clear refusal', async () => {
    const { server } = await servedShop()
    expect((await server.call('/api', { body: '{' })).json().problem.message).toMatch(/not JSON/)
    const huge = await server.call('/api', { method: 'POST', headers: { 'Content-Length': String(17 * 2 ** 20) } })
    expect([huge.status, huge.json().problem.message]).toEqual([413, 'A request may have at most 16 MiB.'])
  })

  test("agent clients' settings are out of a browser's reach", async () => {
    const { server } = await servedShop()
    expect((await server.send('agent.list')).problem).toMatchObject({ code: 'refused', fix: 'pb setup' })
  })

  test('a browser can follow the dispatcher, but not decide what it runs', async () => {
    const { shop, server } = await servedShop()
    expect((await server.send('dispatch.configure', { setup: 'true' })).problem.code).toBe('refused')
    expect((await server.send('dispatch.status')).problem).toBeUndefined()
    expect(shop.json(['dispatch', 'config']).setup).toBe('')
  })
})

describe('answers', () => {
  test('an operation over HTTP is what the CLI then sees', async () => {
    const { shop, server } = await servedShop()
    expect(await server.send('card.add', { title: '来自浏览器' })).toMatchObject({ ok: true })
    expect(shop.json(['show', '2']).title).toBe('来自浏览器')
    expect((await server.call('/rev')).json()).toEqual({ rev: shop.board().rev })
    expect((await server.call('/health')).json()).toMatchObject({ ok: true, project: shop.root, cards: 2 })
  })

  test('health does not call a damaged board well', async () => {
    const { shop, server } = await servedShop()
    fs.truncateSync(shop.boardFile, 40)
    const { status, json } = await server.call('/health')
    expect([status, json().ok, json().problem.code]).toEqual([503, false, 'unreadable'])
  })

  test('progress lists the cards under way, or those of one session', async () => {
    const { shop, server } = await servedShop()
    shop.json(['add', 'First', '--start', '--subtask', 'a', '--subtask', 'b'], { session: 'one' })
    shop.json(['add', 'Second', '--start'], { session: 'two' })
    expect((await server.call('/progress')).json().cards).toHaveLength(2)
    expect((await server.call('/progress?sid=one')).json().cards).toMatchObject([
      { title: 'First', progress: { done: 0, total: 2 } },
    ])
  })

  test('posted progress reaches the open pages', async () => {
    const { server } = await servedShop()
    const events = await server.events()
    await server.call('/progress', { body: JSON.stringify({ done: 2, total: 5, label: 'Reading' }) })
    await eventually(() => expect(events.of('progress')[0].data).toMatchObject({ done: 2, total: 5 }))
    expect((await server.call('/progress')).json().task).toMatchObject({ label: 'Reading' })
  })

  test('outside a project the project list is served', async () => {
    const scratch = new Scratch()
    const server = await Served.start(scratch.folder('elsewhere'), [])
    expect((await server.call('/host')).json().project).toBeNull()
    const body = JSON.stringify({ operation: 'project.list', input: {} })
    expect((await server.call('/api', { body })).json()).toEqual({ ok: true, result: [] })
  })
})

describe('events', () => {
  test('a client that comes back gets just what it missed', async () => {
    const { shop, server } = await servedShop()
    const titles = (events) => events.of('board').flatMap(({ data }) => data.cards.map(({ title }) => title))
    const first = await server.events()
    shop.json(['add', 'Seen'])
    await eventually(() => expect(titles(first)).toEqual(['Seen']))
    first.response.destroy()
    await server.send('card.add', { title: 'Missed' })
    const second = await server.events({ 'Last-Event-ID': first.of('board')[0].id })
    await eventually(() => expect(titles(second)).toEqual(['Missed']))
    expect(second.of('resync')).toEqual([])
  })

  test('a client from before a restart, or too far behind, is told to read again', async () => {
    const { shop, server } = await servedShop()
    const { cursor } = (await server.call('/host')).json()
    for (let count = 0; count < 5; count++) await server.send('card.add', { title: 'Big', notes: 'x'.repeat(900_000) })
    for (const next of [server, await Served.start(shop)]) {
      const events = await next.events({ 'Last-Event-ID': cursor })
      await eventually(() => expect(events.of('resync')).toHaveLength(1))
      expect(events.of('board')).toEqual([])
    }
  })

  test('the server stops cleanly while a page is listening', async () => {
    const { server } = await servedShop()
    await server.events()
    const { status, stdout, stderr } = await server.stop()
    if (process.platform !== 'win32') expect(status).toBe(0)
    expect([stdout, stderr]).toEqual([`${JSON.stringify({ url: server.url })}\n`, ''])
  })
})

describe('ports', () => {
  test('each board gets its own port from 7891, which a stopped server keeps', async () => {
    const scratch = new Scratch()
    const [shop, blog] = [scratch.project('shop'), scratch.project('blog')]
    const first = await Served.start(shop, [])
    await first.stop()
    const second = await Served.start(blog, [])
    expect(first.port).toBeGreaterThanOrEqual(7891)
    expect(second.port).not.toBe(first.port)
    expect(portsIn(scratch)).toEqual([first.port, second.port])
  })

  test('a board returns to its port, and a second server only names the first', async () => {
    const shop = new Scratch().project()
    const { other, port } = await occupyPortOf(shop)
    await once(other.close(), 'close')
    const server = await Served.start(shop, [])
    expect(server.port).toBe(port)
    expect(shop.json(['serve'])).toEqual({ url: server.url })
  })

  test('a board moves when another program has its port, and sends that program nothing', async () => {
    const shop = new Scratch().project()
    const { other, port } = await occupyPortOf(shop)
    const connected = vi.fn()
    other.on('connection', connected)
    const server = await Served.start(shop, [])
    expect(server.port).not.toBe(port)
    expect(portsIn(shop.scratch)).toEqual([server.port])
    expect(shop.pb(['serve', '--port', String(port)]).stderr).toContain(`Port ${port} is in use`)
    expect(connected).not.toHaveBeenCalled()
    other.close()
  })
})

describe('pb open', () => {
  test('with no app and no browser it prints the address of the card', async () => {
    const shop = new Scratch().project()
    shop.json(['add', 'A card'])
    const server = await Served.start(shop, [])
    if (process.platform === 'linux') {
      expect(shop.json(['open', '#1'])).toEqual({ opened: null, url: `${server.url}#/board?card=1` })
    }
    expect(shop.pb(['open', '7']).status).toBe(4)
  })

  test.runIf(process.platform === 'linux')(
    'the browser gets a ticket that works once, and never the token',
    async () => {
      const shop = new Scratch().project()
      const server = await Served.start(shop, [])
      shop.write('bin/xdg-open', `#!/bin/sh\necho "$1" > "${shop.path('opened')}"\n`)
      fs.chmodSync(shop.path('bin/xdg-open'), 0o755)
      const env = { BROWSER: 'any', PATH: shop.path('bin') }
      expect(shop.json(['open'], { env }).opened).toBe('browser')
      await eventually(() => expect(fs.readFileSync(shop.path('opened'), 'utf8')).toMatch(/ticket=.*\n/))
      const { search } = new URL(fs.readFileSync(shop.path('opened'), 'utf8'))
      expect(search).not.toContain(server.token)
      expect((await server.call(`/${search}`, { token: null })).headers.location).toBe(`/?token=${server.token}`)
      expect((await server.call(`/${search}`, { token: null })).status).toBe(401)
    },
  )

  test('a server with an idle limit ends by itself', async () => {
    const server = await Served.start(new Scratch().project(), ['--port', '0', '--idle-minutes', '0.005'])
    expect((await server.process.finished).status).toBe(0)
  })
})
