import fs from 'node:fs'
import path from 'node:path'
import * as v from 'valibot'
import type { Board, Card } from '../../core/board/model.ts'
import { boardSchema, shardSchema } from '../../core/board/schema.ts'
import { Problem } from '../../core/problem.ts'
import { canonicalJson } from '../../core/sync/join.ts'
import { joinCardLists, mergeBoards } from '../../core/sync/merge.ts'
import { git } from '../git/git.ts'
import type { BoardLocation } from '../projects/location.ts'
import { writeAtomically } from '../storage/atomic-write.ts'
import { openSealed } from '../storage/sealed-json.ts'

const storedSchema = v.lazy((stored) => ('columns' in Object(stored) ? boardSchema : shardSchema))
const isBoard = (stored: Board | { cards: Card[] }): stored is Board => 'columns' in stored

/** A card that one side archived and the other left alone belongs to the archive file. */
function withoutArchived(own: Board, other: Board, base: Card[]): Card[] {
  const unchanged = new Set(base.map(canonicalJson))
  const stillLive = new Set(other.cards.map(({ id }) => id))
  return own.cards.filter((card) => stillLive.has(card.id) || !unchanged.has(canonicalJson(card)))
}

function mergeLiveFiles(base: Card[], ours: Board, theirs: Board): Board {
  const nextNum = Math.max(ours.nextNum, theirs.nextNum)
  const merged = mergeBoards(
    { ...ours, cards: withoutArchived(ours, theirs, base) },
    { ...theirs, cards: withoutArchived(theirs, ours, base) },
    { nextNum },
  )
  const at = new Date().toISOString()
  const numbers = new Map(merged.cards.map(({ id, num }) => [id, num]))
  const moved = ours.cards.flatMap(({ id, num }) =>
    (numbers.get(id) ?? num) === num ? [] : { id, from: num, to: numbers.get(id) as number, at },
  )
  return {
    ...ours,
    ...merged,
    rev: Math.max(ours.rev, theirs.rev) + 1,
    nextNum: Math.max(nextNum, (merged.cards.at(-1)?.num ?? 0) + 1),
    renumbered: [...ours.renumbered, ...moved],
    archive: { ...theirs.archive, ...ours.archive },
  }
}

/**
 * Git shows a driver one file at a time. The result has no checksum, so the next command takes it as an outside
 * edit, and settles what spans files: the archive's counts, and numbers that an archived card has too.
 */
export function mergeFiles(baseFile: string, oursFile: string, theirsFile: string): number {
  const [ours, theirs] = [openSealed(oursFile, storedSchema).value, openSealed(theirsFile, storedSchema).value]
  if (isBoard(ours) !== isBoard(theirs))
    throw new Problem('usage', 'One file is a board and the other an archive file.')
  // Git passes an empty base when both sides added the file.
  const base = fs.statSync(baseFile).size === 0 ? [] : openSealed(baseFile, storedSchema).value.cards
  const merged =
    isBoard(ours) && isBoard(theirs)
      ? mergeLiveFiles(base, ours, theirs)
      : { ...ours, cards: joinCardLists(ours.cards, theirs.cards) }
  writeAtomically(oursFile, `${JSON.stringify(merged, null, '\t')}\n`)
  return merged.cards.length
}

const TRACKED = ['*', '!.gitignore', '!.gitattributes', '!board.json', '!archive/', '!archive/*.json']

export async function installMergeDriver({ root, folder }: BoardLocation): Promise<void> {
  await git(root, ['config', 'merge.pulseboard.name', 'Pulseboard, card by card'])
  await git(root, ['config', 'merge.pulseboard.driver', 'pb merge %O %A %B'])
  writeAtomically(path.join(folder, '.gitignore'), `${TRACKED.join('\n')}\n`)
  writeAtomically(path.join(folder, '.gitattributes'), '*.json merge=pulseboard eol=lf\n')
}
