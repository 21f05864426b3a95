import { oneLine } from '../../core/text.ts'
import { linesOf } from '../../core/transfer/markdown.ts'

export const withoutControls = (text: string): string =>
  text.replace(/\r\n?/g, '\n').replace(/[^\P{Cc}\t\n]|[\p{Cs}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd')

/** One line that a renderer shows as it was typed. */
export const inline = (text: string): string =>
  withoutControls(oneLine(text))
    .replace(/[\\`*[\]~|$]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[#>+-]|(?<=^\d{1,9})[.)]/gu, '\\$&')
    .replaceAll('<', '&lt;')

/** HTML, an image that would be fetched, a link that is not a plain web address, or a definition of one. */
const ACTIVE_MARKUP = /<[a-z!/?]|!\[|\]\((?!https?:\/\/)|\]:/i

/** A card's own Markdown is kept as such, unless it could act or spill over. It is then shown as code. */
export function block(markdown: string): string {
  const text = withoutControls(markdown).trimEnd()
  const staysOpen = linesOf(`${text}\n`).at(-1)?.fenced
  if (!staysOpen && !ACTIVE_MARKUP.test(text)) return text
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2)
  const fence = '`'.repeat(longest + 1)
  return `${fence}text\n${text}\n${fence}`
}
