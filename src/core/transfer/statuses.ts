import { findColumn, isClosedKind, newColumn } from '../board/columns.ts'
import { LIMITS } from '../board/limits.ts'
import type { Board, Column, ColumnKind } from '../board/model.ts'
import { oneLine, shorten } from '../text.ts'
import type { Status } from './foreign.ts'

/** Other names for a default column, without spaces or punctuation. Such a status needs no column of its own. */
const SYNONYMS: [ColumnKind, RegExp][] = [
  ['intake', /^(?:ideas?|inbox|drafts?|想法|收件箱)$/],
  ['backlog', /^(?:backlog|待办池|需求池)$/],
  ['urgent', /^(?:superurgent|urgent|紧急)$/],
  ['todo', /^(?:todos?|tasks?|open|new|notstarted|待办|待处理|未开始)$/],
  ['active', /^(?:inprogress|doing|wip|started|进行中|处理中)$/],
  ['blocked', /^(?:blocked|阻塞|受阻)$/],
  ['review', /^(?:(?:in)?review|待审核|审核中)$/],
  ['done', /^(?:done|completed?|closed|finished|已?完成|完了|erledigt|fertig|terminé|hecho|concluído|готово|완료)$/],
  ['notes', /^notes?$/],
  ['discarded', /^(?:discarded|wont(?:do|fix)|cancell?ed|skipped|abandoned|dropped|已取消)$/],
]

/** Words that say how a status of its own behaves. The first that fits decides, so "ready for review" is a review. */
const HINTS: [ColumnKind, RegExp][] = [
  ['discarded', /\b(?:rejected|obsolete|superseded|duplicate|cancell?ed|won ?t)\b/],
  ['review', /\b(?:review|reviewing|qa|testing|verify|verification)\b/],
  ['blocked', /\b(?:blocked|waiting|on hold|needs input|stuck)\b/],
  ['done', /^(?:done|completed|shipped|released|deployed|resolved|merged|published)\b/],
  ['active', /\b(?:progress|doing|active|working|ongoing)\b/],
  ['backlog', /\b(?:backlog|later|someday|icebox|deferred|back burner)\b/],
  ['todo', /\b(?:to ?do|ready|next|planned|scheduled)\b/],
]

const wordsOf = (name: string): string[] =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? []
const synonymKind = (name: string): ColumnKind | undefined =>
  SYNONYMS.find(([, pattern]) => pattern.test(wordsOf(name).join('')))?.[0]

export function kindOfStatus({ name, kind }: Status): ColumnKind {
  return kind ?? synonymKind(name) ?? HINTS.find(([, hint]) => hint.test(wordsOf(name).join(' ')))?.[0] ?? 'custom'
}

/** A status that is only the meaning of a folder or flag, and so goes to the default column of that kind. */
export const plainStatus = (kind: ColumnKind): Status => ({ name: '', kind })

export const wipLimitOf = ({ wipLimit = 0 }: Status): number | null =>
  Number.isSafeInteger(wipLimit) && wipLimit > 0 ? wipLimit : null

function freeColumnId(board: Board, name: string): string {
  const slug = shorten(wordsOf(name).join('-'), LIMITS.label / 2).replace('…', '') || 'column'
  let id = slug
  for (let count = 2; id in Object.prototype || findColumn(board, id); count++) id = `${slug}-${count}`
  return id
}

/** Finds the column for each status, and adds one where the board has none that means the same. */
export class ColumnChooser {
  /** Statuses that got no column because the board has as many as it may. */
  readonly crowdedOut = new Set<string>()
  private readonly board: Board
  private readonly chosen = new Map<string, Column>()

  constructor(board: Board) {
    this.board = board
  }

  existing(status: Status): Column | undefined {
    const key = `${status.kind}/${status.name}`
    const column = this.chosen.get(key) ?? this.search(status)
    if (column) this.chosen.set(key, column)
    return column
  }

  columnFor(status: Status): Column {
    return this.existing(status) ?? this.add(status)
  }

  private search(status: Status): Column | undefined {
    const kind = kindOfStatus(status)
    const name = columnName(status)
    // A name must not turn finished work into open work, or the reverse.
    const fits = (column: Column): boolean =>
      column.kind === kind || !status.kind || !(isClosedKind(kind) || isClosedKind(column.kind))
    const fitting = { columns: this.board.columns.filter(fits) }
    const named = name ? (findColumn(fitting, name) ?? findColumn(fitting, wordsOf(name).join(' ') || name)) : undefined
    const isDefault = !name || synonymKind(name) === kind
    return named ?? (isDefault ? fitting.columns.find((column) => column.kind === kind) : undefined)
  }

  private add(status: Status): Column {
    const { columns } = this.board
    const kind = kindOfStatus(status)
    const sibling = columns.findLast((column) => column.kind === kind)
    if (columns.length >= LIMITS.columns) {
      this.crowdedOut.add(status.name)
      return columns.find((column) => column.kind === kind) ?? (columns[0] as Column)
    }
    const name = columnName(status) || kind
    const stackUnder = sibling && kind !== 'custom' ? (sibling.stackUnder ?? sibling.id) : null
    const column = newColumn(freeColumnId(this.board, name), name, kind, { stackUnder })
    column.wipLimit = wipLimitOf(status)
    // After its kin, so that the default column stays the first of its kind; a plain one goes before Done.
    const done = columns.findIndex((other) => other.kind === 'done')
    columns.splice(sibling ? columns.indexOf(sibling) + 1 : done < 0 ? columns.length : done, 0, column)
    return column
  }
}

const columnName = ({ name }: Status): string => shorten(oneLine(name.normalize()), LIMITS.label)
