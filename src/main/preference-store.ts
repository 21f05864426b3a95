import Store from 'electron-store'
import { userFolder } from '../services/projects/user-folder.ts'
import { PRIVATE_FILE } from '../services/storage/atomic-write.ts'

const FORMAT_VERSION = 1

/** Stores these keys beside those that the file holds now. */
export function storePreferences(change: object, kept: Record<string, unknown>): void {
  const store = new Store({
    cwd: userFolder(),
    name: 'preferences',
    configFileMode: PRIVATE_FILE,
    deserialize: () => kept,
  })
  store.set({ formatVersion: FORMAT_VERSION, ...change })
}
