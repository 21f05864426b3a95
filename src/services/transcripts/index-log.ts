import fs from 'node:fs'
import { redact } from '../../core/redact.ts'
import { glimpseOf } from '../../core/transcripts/glimpse.ts'
import type { IndexedLog } from './catalogue.ts'
import { LedgerWriter } from './ledger.ts'
import { ifReadable, type LogFile } from './log-files.ts'
import { scanTranscript } from './reader.ts'

const OPENING_BYTES = 4096
const LONGEST_TITLE = 120

function beginningOf({ file, modified }: LogFile): string {
  const opening = Buffer.allocUnsafe(OPENING_BYTES)
  const descriptor = fs.openSync(file, 'r')
  try {
    const text = opening.toString('latin1', 0, fs.readSync(descriptor, opening))
    return /"(?:timestamp|startTime)":"([^"]+)"/.exec(text)?.[1] ?? new Date(modified).toISOString()
  } finally {
    fs.closeSync(descriptor)
  }
}

function indexLog(log: LogFile, known: IndexedLog | undefined): IndexedLog {
  const began = known?.cursor.offset ? known.began : beginningOf(log)
  const ledger = new LedgerWriter(log.client, began)
  const latest = new Map<string, string>()
  let prompt = ''
  const { cursor, restarted } = scanTranscript(log.client, log.file, known?.cursor, (stamp, fact) => {
    latest.set(stamp.cwd, stamp.at)
    if (fact.kind === 'prompt') prompt ||= fact.text
    ledger.add(stamp, fact)
  })
  ledger.flush()
  const activity = { ...(!restarted && known?.activity), ...Object.fromEntries(latest) }
  // An interrupted command waits for its result for ever, and its secrets must not.
  for (const call of cursor.state.pending) call.detail = redact(call.detail)
  const title = (!restarted && known?.title) || glimpseOf(prompt, LONGEST_TITLE)
  return { ...log, session: cursor.state.session, title, began, activity, cursor }
}

/** Logs to be read, which threads share out by counting up `next`. */
export interface LogQueue {
  logs: { log: LogFile; known: IndexedLog | undefined }[]
  next: Int32Array
}

export function workThrough({ logs, next }: LogQueue, report: (indexed: IndexedLog) => void): void {
  for (let item = logs[Atomics.add(next, 0, 1)]; item; item = logs[Atomics.add(next, 0, 1)]) {
    const { log, known } = item
    const indexed = ifReadable(() => indexLog(log, known))
    if (indexed) report(indexed)
  }
}
