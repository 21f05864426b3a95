import type { Exported } from '../../../api/operations/transfer.ts'
import { counted } from '../../../core/text.ts'
import { print, printJson, writeRaw } from '../../output/terminal.ts'

export function privacyNote({ format, privateCards, withheld }: Exported): string {
  if (withheld > 0) return `Left out ${counted(withheld, 'private card')}; --private includes private cards.`
  return format === 'json' && privateCards > 0 ? `It includes ${counted(privateCards, 'private card')}.` : ''
}

/** An export on standard output. With `--json`, a JSON export is printed as it is, and any other inside an object. */
export function printed(exported: Exported, json: boolean): undefined {
  const { format, cards, withheld } = exported
  const content = exported.files[0]?.content ?? ''
  if (json && format !== 'json') printJson({ format, cards, withheld, content })
  else writeRaw(content)
  const note = privacyNote(exported)
  if (note && !json) print(note, 2)
}
