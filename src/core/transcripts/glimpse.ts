import { redact } from '../redact.ts'
import { oneLine, shorten } from '../text.ts'

/** Beyond what is shown, so that no secret is cut too short to be recognised. */
export const GLIMPSED_CHARACTERS = 2000

/** The start of a logged text, on one line and without secrets. */
export const glimpseOf = (text: string, limit: number): string =>
  shorten(oneLine(redact(text.slice(0, GLIMPSED_CHARACTERS))), limit)
