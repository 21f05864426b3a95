import path from 'node:path'
import * as v from 'valibot'
import { userFolder } from '../../projects/user-folder.ts'
import { makePrivateFolder, writeAtomically } from '../../storage/atomic-write.ts'
import { withLock } from '../../storage/lock.ts'
import { readSettings, unusableSettings } from './settings-file.ts'

const FORMAT_VERSION = 1

const receiptsSchema = v.object({
  formatVersion: v.literal(FORMAT_VERSION),
  /** By path: the content without Pulseboard, and as set-up left it. */
  files: v.record(v.string(), v.object({ original: v.nullable(v.string()), written: v.string() })),
  /** The folders that set-up made. */
  folders: v.array(v.string()),
})

/** What lets a removal restore the user's files byte for byte. */
export type Receipts = v.InferOutput<typeof receiptsSchema>

const inSetupFolder = (name: string): string => path.join(userFolder(), 'setup', name)

export function readReceipts(): Receipts {
  const file = inSetupFolder('receipts.json')
  const content = readSettings(file)
  if (content === null) return { formatVersion: FORMAT_VERSION, files: {}, folders: [] }
  const read = v.safeParse(v.pipe(v.string(), v.parseJson(), receiptsSchema), content)
  if (read.success) return read.output
  throw unusableSettings(file, 'is damaged or from a newer Pulseboard; set-up can do without it if you delete it')
}

/** Runs `work` while no other set-up does, and saves the receipts as it leaves them, even if it fails half-way. */
export function withReceipts<Result>(work: (receipts: Receipts) => Result): Promise<Result> {
  makePrivateFolder(inSetupFolder(''))
  return withLock(inSetupFolder('lock'), () => {
    const receipts = readReceipts()
    try {
      return work(receipts)
    } finally {
      writeAtomically(inSetupFolder('receipts.json'), JSON.stringify(receipts), { durable: true })
    }
  })
}
