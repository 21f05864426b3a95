import fs from 'node:fs'
import path from 'node:path'
import { redact } from '../../core/redact.ts'
import { glimpseOf } from '../../core/transcripts/glimpse.ts'
import { makePrivateFolder } from '../storage/atomic-write.ts'
import { withLock } from '../storage/lock.ts'
import { type Catalogue, type IndexedLog, indexFolder, readCatalogue, writeCatalogue } from './catalogue.ts'
import { LedgerWriter, ledgerFolder } from './ledger.ts'
import { ifReadable, type LogFile, logFiles } from './log-files.ts'
import { placeOfExisting } from './places.ts'
import { scanTranscript } from './reader.ts'

export type ScanProgress = (bytesDone: number, bytesTotal: number) => void

/** Long enough for another process's first scan of many gigabytes. */
const LOCK_WAIT_MS = 300_000
/** A scan that is cancelled or killed loses no more than this much work. */
const SAVE_EVERY_MS = 3000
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

interface Comparison {
  catalogue: Catalogue
  /** The catalogue's logs that still exist. */
  known: Map<string, IndexedLog>
  changed: LogFile[]
}

function compare(): Comparison {
  const catalogue = readCatalogue()
  const catalogued = new Map(catalogue.logs.map((log) => [log.file, log]))
  const known = new Map<string, IndexedLog>()
  const changed = logFiles().filter(({ file, size, modified }) => {
    const log = catalogued.get(file)
    if (log) known.set(file, log)
    return log?.size !== size || log.modified !== modified
  })
  return { catalogue, known, changed }
}

function update(progress: ScanProgress | undefined): Catalogue {
  const { catalogue, known, changed } = compare()
  if (changed.length === 0 && known.size === catalogue.logs.length) return catalogue
  const { places } = catalogue
  const unread = ({ file, size }: LogFile): number => Math.max(0, size - (known.get(file)?.cursor.offset ?? 0))
  const total = changed.reduce((sum, log) => sum + unread(log), 0)
  let done = 0
  let savedAt = Date.now()
  for (const log of changed) {
    done += unread(log)
    const indexed = ifReadable(() => indexLog(log, known.get(log.file)))
    if (indexed) known.set(log.file, indexed)
    for (const cwd of Object.keys(indexed?.activity ?? {})) {
      const place = path.isAbsolute(cwd) && !places[cwd] && placeOfExisting(cwd)
      if (place) places[cwd] = place
    }
    progress?.(done, total)
    if (Date.now() - savedAt < SAVE_EVERY_MS) continue
    writeCatalogue({ logs: [...known.values()], places })
    savedAt = Date.now()
  }
  const updated = { logs: [...known.values()], places }
  writeCatalogue(updated)
  return updated
}

/** Reads what the logs have gained since any process last did. It blocks its thread: the app calls it in a worker. */
export function refreshIndex(progress?: ScanProgress): Promise<Catalogue> {
  makePrivateFolder(ledgerFolder())
  return withLock(path.join(indexFolder(), 'index.lock'), () => update(progress), LOCK_WAIT_MS)
}
