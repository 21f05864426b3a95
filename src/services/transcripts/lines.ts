import fs from 'node:fs'
import type { LogLine } from '../../core/transcripts/records.ts'

const CHUNK_BYTES = 256 * 1024
/** Longer lines are skipped. Prompts with several pasted screenshots stay below it. */
export const LONGEST_LINE_BYTES = 16 * 1024 * 1024
const NEWLINE = 0x0a

/** One object stands for each line in turn, so reading a line that is then skipped allocates nothing. */
class BufferedLine implements LogLine {
  bytes: Buffer = Buffer.alloc(0)
  start = 0
  end = 0

  head(bytes: number): string {
    return this.bytes.toString('latin1', this.start, Math.min(this.end, this.start + bytes))
  }

  has(marker: string): boolean {
    return this.bytes.subarray(this.start, this.end).includes(marker, 0, 'latin1')
  }

  parse<Shape>(): Shape | undefined {
    const text = this.bytes.toString('utf8', this.start, this.end).trimStart()
    return text.startsWith('{') ? (JSON.parse(text) as Shape) : undefined
  }
}

export interface LinePosition {
  offset: number
  /** The offset is inside a line that is too long to read. */
  skipping: boolean
}

let sharedChunk: Buffer | undefined

/** Visits the complete lines from a position on, and returns where the next reading starts. Not re-entrant. */
export function readLines(descriptor: number, from: LinePosition, visit: (line: LogLine) => void): LinePosition {
  sharedChunk ??= Buffer.allocUnsafeSlow(CHUNK_BYTES)
  let chunk = sharedChunk
  let { offset, skipping } = from
  let held = 0
  const line = new BufferedLine()
  for (;;) {
    const read = fs.readSync(descriptor, chunk, held, chunk.length - held, offset + held)
    if (read === 0) return { offset, skipping }
    const bytes = chunk.subarray(0, held + read)
    line.bytes = bytes
    line.start = 0
    for (line.end = bytes.indexOf(NEWLINE, held); line.end >= 0; line.end = bytes.indexOf(NEWLINE, line.start)) {
      if (!skipping) visit(line)
      skipping = false
      line.start = line.end + 1
    }
    skipping ||= bytes.length - line.start >= LONGEST_LINE_BYTES
    const consumed = skipping ? bytes.length : line.start
    offset += consumed
    held = bytes.length - consumed
    if (held === chunk.length) chunk = sharedChunk = Buffer.allocUnsafeSlow(chunk.length * 4)
    bytes.copy(chunk, 0, consumed)
  }
}
