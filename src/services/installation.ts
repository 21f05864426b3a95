import path from 'node:path'

// This file runs from `src/services`, `out/cli` or `out/main`. Each is two folders below the package.
export const PACKAGE_FOLDER = path.join(import.meta.dirname, '..', '..')

/** A file of the built CLI: `pb.cjs`, or a worker such as `NAME.worker.cjs`. */
export const cliFile = (name: string): string => path.join(PACKAGE_FOLDER, 'out', 'cli', name)

export const RENDERER_FOLDER = path.join(PACKAGE_FOLDER, 'out', 'renderer')

export const resourceFile = (...parts: string[]): string => path.join(PACKAGE_FOLDER, 'resources', ...parts)
