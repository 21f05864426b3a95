import path from 'node:path'
import * as v from 'valibot'
import type { BoardLocation } from '../projects/location.ts'
import { userFolder } from '../projects/user-folder.ts'
import { makePrivateFolder, writeAtomically } from '../storage/atomic-write.ts'
import { readJsonFile } from '../storage/json-file.ts'
import { checksumOf } from '../storage/sealed-json.ts'

const settingsSchema = v.object({
  formatVersion: v.literal(1),
  /** While this is set, sync is on: claims go through this remote. */
  remote: v.nullable(v.string()),
  /** The addresses that the person agreed to push to. */
  approvedUrls: v.array(v.string()),
  /** The app syncs this board by itself. */
  background: v.boolean(),
})
export type SyncSettings = v.InferOutput<typeof settingsSchema>

/** In the per-user folder, since an agent or another machine can write the board's own. */
export const syncSettingsFile = (location: BoardLocation): string =>
  path.join(userFolder(), 'sync', `${checksumOf(location.root)}-${path.basename(location.root)}.json`)

/** Settings that cannot be read approve nothing. */
export function readSyncSettings(location: BoardLocation): SyncSettings {
  const off: SyncSettings = { formatVersion: 1, remote: null, approvedUrls: [], background: false }
  return readJsonFile(syncSettingsFile(location), settingsSchema) ?? off
}

/** The input of `sync.run` that keeps to the settings. Left to itself it would choose a remote, and end local history. */
export const asSettled = (location: BoardLocation): { local: boolean } => ({
  local: readSyncSettings(location).remote === null,
})

export function changeSyncSettings(location: BoardLocation, change: Partial<SyncSettings>): void {
  const current = readSyncSettings(location)
  const text = JSON.stringify({ ...current, ...change }, null, '\t')
  if (text === JSON.stringify(current, null, '\t')) return
  makePrivateFolder(path.dirname(syncSettingsFile(location)))
  writeAtomically(syncSettingsFile(location), text, {
    durable: true,
    temporary: `${syncSettingsFile(location)}.${process.pid}`,
  })
}
