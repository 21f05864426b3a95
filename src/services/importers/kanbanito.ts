import path from 'node:path'
import { DAY_MS, parseMoment } from '../../core/dates.ts'
import type { ForeignBoard, ForeignCard, Status } from '../../core/transfer/foreign.ts'
import { readBody } from '../../core/transfer/markdown.ts'
import { kindOfStatus } from '../../core/transfer/statuses.ts'
import type { Adapter } from './adapter.ts'
import { parsePlain, splitFrontMatter } from './front-matter.ts'
import { Collector, entriesOf, firstFile, isFolder, parseRecord } from './source-files.ts'

const NOTE = /^\*\*Note\*\* _\((.*?)\)_: ?/m
const LOCALE_TIME = /^(\d+)\D+(\d+)\D+(\d+)\D+(\d+)[:.](\d\d)[:.](\d\d)\s*([ap]m)?$/i

/** A note's time is in its writer's locale. It counts only if exactly one reading falls within the card's life. */
function noteTime(written: string, createdAt: string, updatedAt: string): string | undefined {
  const [, first, second, third, hour, minute, seconds, half] = LOCALE_TIME.exec(written) ?? []
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : hour
  const days = [`${first}-${second}-${third}`, `${third}-${first}-${second}`, `${third}-${second}-${first}`]
  const readings = new Set(days.flatMap((day) => parseMoment(`${day} ${hours}:${minute}:${seconds}`) ?? []))
  const possible = [...readings].filter(
    (at) => Date.parse(at) > Date.parse(createdAt) - DAY_MS && Date.parse(at) < Date.parse(updatedAt) + DAY_MS,
  )
  return possible.length === 1 ? possible[0] : undefined
}

function readNotes(parts: string[], createdAt = '', updatedAt = ''): ForeignCard['comments'] {
  return parts.flatMap((written, index) => {
    if (index % 2 === 1) return []
    const at = noteTime(written, createdAt, updatedAt)
    const text = parts[index + 1]?.trim() ?? ''
    return [{ author: '', at, text: at ? text : `(${written}) ${text}` }]
  })
}

function read(folder: string): ForeignBoard {
  const source = new Collector(folder)
  const columns = source.optional(firstFile(folder, 'board.json'), parseRecord).records('columns')
  const statuses = new Map(
    columns.map((column): [string, Status] => {
      const kind = kindOfStatus({ name: column.text('id') })
      return [column.text('id'), { name: column.text('name'), kind: kind === 'custom' ? undefined : kind }]
    }),
  )
  source.cardFiles(path.join(folder, 'cards'), (text, file, name) => {
    const { head, body } = splitFrontMatter(text)
    const fields = source.fields(name, parsePlain(head))
    // The file's name decides, as it does for Kanbanito. A file that was given another name keeps the id inside it.
    const written = fields.text('id')
    const stem = path.parse(file).name
    const id = /^kb-\d+$/i.test(stem) ? stem : written || stem
    const column = fields.text('column') || 'backlog'
    const [description = '', ...notes] = body.split(NOTE)
    const createdAt = fields.moment('created')
    const updatedAt = fields.moment('updated')
    return {
      ...readBody(description),
      id,
      code: id,
      num: Number(/^kb-(\d+)$/i.exec(id)?.[1]),
      title: fields.text('title'),
      status: statuses.get(column) ?? { name: column },
      priority: fields.priority('priority'),
      tags: fields.list('tags'),
      assignee: fields.text('assignee'),
      comments: readNotes(notes, createdAt, updatedAt),
      createdAt,
      updatedAt,
      extras: fields.extras(),
    }
  })
  return { ...source.board, statuses: [...statuses.values()] }
}

function find(target: string): string | undefined {
  if (isFolder(target, '.kanbanito')) return path.join(target, '.kanbanito')
  const hasCards = entriesOf(path.join(target, 'cards')).some((file) => /^kb-\d+\.md$/.test(path.basename(file)))
  return hasCards || path.basename(target) === '.kanbanito' ? target : undefined
}

export const kanbanito: Adapter = { find, read }
