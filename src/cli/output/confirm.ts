import { createInterface } from 'node:readline/promises'
import { errorCode } from '../../services/system.ts'
import { harmless, isTerminal, writeRaw } from './terminal.ts'

/** Asks a yes-or-no question. With nobody at a terminal to answer it, or after Ctrl+C, the answer is no. */
export async function confirm(question: string): Promise<boolean> {
  if (!isTerminal(0) || !isTerminal(2)) return false
  const dialogue = createInterface({ input: process.stdin, output: process.stderr })
  try {
    return /^(?:y|yes|是)$/i.test((await dialogue.question(`${harmless(question)} [y/N] `)).trim())
  } catch (error) {
    if (errorCode(error) !== 'ABORT_ERR') throw error
    writeRaw('\n', 2)
    return false
  } finally {
    dialogue.close()
  }
}
