import fs from 'node:fs'

/** Small facts about this process and machine that several services need. */

export const errorCode = (error: unknown): string => (error as NodeJS.ErrnoException | undefined)?.code ?? ''

/** A sandbox, or permissions, forbid the write. */
export const isForbidden = (error: unknown): boolean => ['EACCES', 'EPERM', 'EROFS'].includes(errorCode(error))

export const isDiskFull = (error: unknown): boolean => ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(errorCode(error))

/** Undefined where the path does not exist; any other failure is thrown. */
export function unlessMissing<Result>(read: () => Result): Result | undefined {
  try {
    return read()
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes(errorCode(error))) return undefined
    throw error
  }
}

/** Differs whenever the file's contents may. */
export function fileStamp(file: string): string {
  const { ino, size, mtimeMs, ctimeMs } = fs.statSync(file)
  return `${ino} ${size} ${mtimeMs} ${ctimeMs}`
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return errorCode(error) === 'EPERM'
  }
}

const ID_LETTERS = 'abcdefghjkmnpqrstuvwxyz'
const ID_CHARACTERS = `${ID_LETTERS}023456789`
const pick = (characters: string): string => characters.charAt(Math.random() * characters.length)

/** About 60 random bits, starting with a letter. Ids are not secrets, and `node:crypto` would add 5 ms to each start. */
export function newId(): string {
  return pick(ID_LETTERS) + Array.from({ length: 11 }, () => pick(ID_CHARACTERS)).join('')
}

export function sleepSync(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds)
}
