import fs from 'node:fs'
import path from 'node:path'
import { cliFile, PACKAGE_FOLDER, RENDERER_FOLDER } from '../src/services/installation.ts'

const modifiedAt = (file: string): number => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0

function lastChangeIn(...sources: string[]): number {
  const files = sources.flatMap((source) => {
    const full = path.join(PACKAGE_FOLDER, source)
    const inside = fs.statSync(full).isDirectory() ? fs.readdirSync(full, { recursive: true, encoding: 'utf8' }) : []
    return [full, ...inside.map((name) => path.join(full, name))]
  })
  return Math.max(...files.map(modifiedAt))
}

/** Builds the CLI and the app, where a source is newer than the last file that their build writes. */
export async function ensureBuilt(): Promise<void> {
  const changedAt = lastChangeIn('src', 'build', 'package.json', 'electron.vite.config.ts')
  if (modifiedAt(cliFile('pb.cjs')) < changedAt) await import('./build-cli.ts')
  if (modifiedAt(path.join(RENDERER_FOLDER, 'index.html')) < changedAt) {
    console.error('Building the app…')
    const { build } = await import('electron-vite')
    await build({ root: PACKAGE_FOLDER, logLevel: 'warn' })
  }
}
