import fs from 'node:fs'
import path from 'node:path'
import { compareText } from '../../core/board/reader.ts'
import type { Fact, LogClient, Stamp } from '../../core/transcripts/records.ts'
import type { Usage } from '../../core/transcripts/spending.ts'
import { PRIVATE_FILE } from '../storage/atomic-write.ts'
import { unlessMissing } from '../system.ts'
import { indexFolder } from './catalogue.ts'

/*
 * Token counts, file reads and the times of prompts. It outlives the logs, and holds none of their text. Each session
 * has a file of JSON lines that only grows. Rows are told apart by id when they are read, so a row that is written
 * twice, after a crash or a replaced log, does no harm.
 */

const LEDGER_VERSION = 1
const ROWS_PER_PAGE = 2000

interface Rows {
  usage: [id: string, at: string, model: string, input: number, output: number, cacheRead: number, cacheWrite: number]
  read: [id: string, at: string, file: string]
  prompt: [id: string, at: string]
}

/** Where a page's rows come from. */
interface Origin {
  client: LogClient
  session: string
  cwd: string
  agent?: string | undefined
  began: string
}

type Page<Kind extends keyof Rows> = Origin & { rows: Rows[Kind][] }

export const ledgerFolder = (): string => path.join(indexFolder(), 'ledger')
const ledgerFile = (session: string): string =>
  path.join(ledgerFolder(), `${session.replace(/[^\w-]/g, '_').slice(0, 100)}.jsonl`)
const opening = (kind: keyof Rows): string => `{"formatVersion":${LEDGER_VERSION},"kind":"${kind}",`

/** Collects one log's rows, and appends them a page at a time. */
export class LedgerWriter {
  private readonly origin: Origin
  private readonly usage: Rows['usage'][] = []
  private readonly read: Rows['read'][] = []
  private readonly prompt: Rows['prompt'][] = []

  constructor(client: LogClient, began: string) {
    this.origin = { client, session: '', cwd: '', began }
  }

  add({ id, at, session, cwd, agent }: Stamp, fact: Fact): void {
    const { origin } = this
    const isFull = this.usage.length + this.read.length >= ROWS_PER_PAGE
    if (isFull || session !== origin.session || cwd !== origin.cwd || agent !== origin.agent) {
      this.flush()
      Object.assign(origin, { session, cwd, agent })
    }
    if (fact.kind === 'read') this.read.push([id, at, fact.file])
    if (fact.kind === 'prompt') this.prompt.push([id, at])
    if (fact.kind !== 'usage') return
    const { input, output, cacheRead, cacheWrite } = fact.tokens
    const last = this.usage.at(-1)
    const earlier = last?.[0] === id && last[4] <= output ? this.usage.pop() : undefined
    this.usage.push([id, earlier?.[1] ?? at, fact.model, input, output, cacheRead, cacheWrite])
  }

  flush(): void {
    // Each page starts a line of its own, so one that a crash cut short does not spoil the next.
    const page = (kind: keyof Rows): string =>
      this[kind].length === 0
        ? ''
        : `\n${opening(kind)}${JSON.stringify({ ...this.origin, rows: this[kind].splice(0) }).slice(1)}`
    const text = page('usage') + page('read') + page('prompt')
    if (text) fs.appendFileSync(ledgerFile(this.origin.session), text, { mode: PRIVATE_FILE })
  }
}

function pagesIn<Kind extends keyof Rows>(file: string, kind: Kind): Page<Kind>[] {
  const lines = (unlessMissing(() => fs.readFileSync(file, 'utf8')) ?? '').split('\n')
  return lines.flatMap((line) => {
    try {
      return line.startsWith(opening(kind)) ? [JSON.parse(line) as Page<Kind>] : []
    } catch {
      return []
    }
  })
}

const originalsFirst = (a: Origin, b: Origin): number => compareText(a.began, b.began)

/** The messages of these sessions and their subagents: each once, at its final value, in the session that made it. */
export function usageOf(sessions: Iterable<string>): Usage[] {
  const pages = [...new Set(sessions)].flatMap((session) => pagesIn(ledgerFile(session), 'usage'))
  const messages = new Map<string, Usage>()
  for (const { session, agent, rows } of pages.sort(originalsFirst)) {
    for (const [id, at, model, input, output, cacheRead, cacheWrite] of rows) {
      const tokens = { input, output, cacheRead, cacheWrite }
      const known = messages.get(id)
      if (!known) messages.set(id, { session, agent, at, model, tokens })
      else if (output >= known.tokens.output) known.tokens = tokens
    }
  }
  return [...messages.values()]
}

/** When the session was prompted, earliest first. */
export function promptTimesOf(session: string): string[] {
  return pagesIn(ledgerFile(session), 'prompt')
    .flatMap(({ rows }) => rows.map(([, at]) => at))
    .sort()
}

export interface FileRead {
  file: string
  session: string
  at: string
}

/** Every successful read of a wanted file. A fork's copy of a read is not another read. */
export function readsOf(isWanted: (file: string) => boolean): FileRead[] {
  const pages = (unlessMissing(() => fs.readdirSync(ledgerFolder())) ?? [])
    .flatMap((name) =>
      pagesIn(path.join(ledgerFolder(), name), 'read').map((page) => ({
        ...page,
        rows: page.rows.filter(([, , file]) => isWanted(file)),
      })),
    )
    .sort(originalsFirst)
  const reads = new Map<string, FileRead>()
  for (const { session, rows } of pages) {
    for (const [id, at, file] of rows) if (!reads.has(id + file)) reads.set(id + file, { file, session, at })
  }
  return [...reads.values()]
}
