import type { ForeignBoard } from '../../core/transfer/foreign.ts'

/** One import format. An adapter only reads. */
export interface Adapter<Read = ForeignBoard> {
  /** The board that is at this path or in this project folder, as the path that `read` takes. */
  find(target: string): string | undefined
  read(place: string): Read
}
