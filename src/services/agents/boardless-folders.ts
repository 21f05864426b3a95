import fs from 'node:fs'
import { homedir } from 'node:os'
import path from 'node:path'
import * as v from 'valibot'
import { AGENT_CLIENTS, type AgentClient } from '../../core/board/model.ts'
import { findBoard, projectRootFor } from '../projects/locate.ts'
import { userFolder } from '../projects/user-folder.ts'
import { makePrivateFolder, writeAtomically } from '../storage/atomic-write.ts'
import { readJsonFile } from '../storage/json-file.ts'
import { withLock } from '../storage/lock.ts'

// Folders where an agent has worked without a board, so that the app can offer to start one.

const FORMAT_VERSION = 1
const MOST_OFFERS = 20
const LOCK_WAIT_MS = 250

const folderSchema = v.object({
  root: v.string(),
  client: v.picklist(AGENT_CLIENTS),
  seenAt: v.string(),
})
export type BoardlessFolder = v.InferOutput<typeof folderSchema>

const listSchema = v.looseObject({
  formatVersion: v.number(),
  folders: v.array(folderSchema),
  dismissed: v.array(v.string()),
})
type FolderList = v.InferOutput<typeof listSchema>

const boardlessFile = (): string => path.join(userFolder(), 'boardless.json')

/** The next session there notes a folder again, so a damaged list counts as an empty one. */
function readList(): FolderList {
  return readJsonFile(boardlessFile(), listSchema) ?? { formatVersion: FORMAT_VERSION, folders: [], dismissed: [] }
}

async function updateList(change: (list: FolderList) => void): Promise<void> {
  makePrivateFolder(userFolder())
  const update = (): void => {
    const list = readList()
    change(list)
    writeAtomically(boardlessFile(), `${JSON.stringify(list, null, '\t')}\n`)
  }
  await withLock(path.join(userFolder(), 'boardless.lock'), update, LOCK_WAIT_MS)
}

export async function noteBoardlessFolder(cwd: string, client: AgentClient): Promise<void> {
  const root = projectRootFor(cwd)
  if (root === fs.realpathSync.native(homedir()) || root === path.dirname(root)) return
  await updateList((list) => {
    const others = list.folders.filter((folder) => folder.root !== root)
    list.folders = [{ root, client, seenAt: new Date().toISOString() }, ...others].slice(0, MOST_OFFERS)
  })
}

/** Latest first, without those that were dismissed, are gone or have a board by now. */
export function boardlessFolders(): BoardlessFolder[] {
  const { folders, dismissed } = readList()
  return folders.filter(({ root }) => !dismissed.includes(root) && fs.existsSync(root) && !findBoard(root))
}

export function dismissBoardlessFolder(root: string): Promise<void> {
  return updateList((list) => {
    list.dismissed = [...new Set([...list.dismissed, root])]
  })
}
