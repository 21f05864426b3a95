import type { Exported } from '../../../api/operations/transfer.ts'

/** Time for a save dialog to be answered. */
const KEPT_MS = 600_000
const FILES_PER_TURN = 200

/** Stored without compression and in turns, so that tens of thousands of cards do not hold up the window. */
async function zipped({ name: folder, files }: Exported): Promise<BlobPart[]> {
  const { Zip, ZipPassThrough, strToU8 } = await import('fflate')
  const parts: BlobPart[] = []
  const archive = new Zip((_, bytes) => parts.push(bytes as Uint8Array<ArrayBuffer>))
  for (const [index, { name, content }] of files.entries()) {
    const entry = new ZipPassThrough(`${folder}/${name}`)
    archive.add(entry)
    entry.push(strToU8(content), true)
    if ((index + 1) % FILES_PER_TURN === 0) await new Promise((resolve) => setTimeout(resolve))
  }
  archive.end()
  return parts
}

/** An ordinary download. Electron asks where to save it, and before replacing a file. */
export async function download(exported: Exported): Promise<void> {
  const isFolder = exported.format === 'cards'
  const parts = isFolder ? await zipped(exported) : exported.files.map(({ content }) => content)
  const link = document.createElement('a')
  link.href = URL.createObjectURL(new Blob(parts, { type: 'application/octet-stream' }))
  link.download = isFolder ? `${exported.name}.zip` : exported.name
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS)
}
