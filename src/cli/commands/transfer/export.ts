import path from 'node:path'
import type { ExportFormat } from '../../../api/operations/transfer.ts'
import type { Language } from '../../../core/messages/catalogue.ts'
import { counted } from '../../../core/text.ts'
import { usageProblem } from '../../arguments.ts'
import { defineCommand } from '../../command.ts'
import { printed, privacyNote } from './printed.ts'

const BY_EXTENSION: Record<string, ExportFormat> = { '.html': 'html', '.htm': 'html', '.csv': 'csv', '.json': 'json' }

function formatFor(named: string | undefined, to = ''): ExportFormat {
  const format = named?.toLowerCase().replace(/^markdown$/, 'md') as ExportFormat | undefined
  // Markdown that is sent to a folder is one file per card.
  if (/[\\/]$/.test(to) && (format ?? 'md') === 'md') return 'cards'
  return format ?? BY_EXTENSION[path.extname(to).toLowerCase()] ?? 'md'
}

export const command = defineCommand({
  usage: '',
  arity: [0, 0],
  details: [
    'html and md are for sharing: recently shipped and open cards, with anything that looks like a secret masked.',
    'csv and cards (one Markdown file per card) hold every card. json is the whole board, and pb import reads it back.',
    'Private cards are left out of all but json.',
  ].join('\n'),
  options: {
    to: { value: 'PATH', help: 'Where to write (default: standard output). Its extension picks the format' },
    format: { value: 'NAME', help: 'md (default), html, csv, json or cards' },
    'since-days': { value: 'N', number: true, help: 'Of the finished cards, only those of the last N days' },
    recent: { value: 'N', number: true, help: 'At most N finished cards (default 20 in html and md; 0 for all)' },
    full: { help: 'In html and md, add the origin, notes and comments' },
    private: { help: 'Include private cards' },
    language: { value: 'CODE', help: 'Of the headings: en (default) or zh-CN' },
    force: { help: 'Replace a file that is not an earlier export' },
  },
  examples: ['pb export --since-days 7 --to sprint.html', 'pb export --to backup.json', 'pb export --to cards/'],
  async run({ options, json, perform }) {
    const to = options.to === '-' ? undefined : options.to
    const format = formatFor(options.format, to)
    if (format === 'cards' && !to) throw usageProblem('One file per card needs a folder: --to FOLDER')
    const exported = await perform('transfer.export', {
      format,
      recent: options.recent,
      sinceDays: options['since-days'],
      withPrivate: options.private,
      full: options.full,
      language: options.language as Language | undefined,
    })
    if (!to) return printed(exported, json)
    const { saveExport } = await import('../../../services/exporters/save.ts')
    const written = saveExport(exported, to, options.force ?? false)
    const { cards, withheld } = exported
    return {
      json: { format, path: written, cards, withheld },
      text: () => `Exported ${counted(cards, 'card')} to ${written}\n${privacyNote(exported)}`.trim(),
    }
  },
})
