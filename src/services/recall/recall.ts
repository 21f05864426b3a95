import type { CheckedInputOf } from '../../api/operations/index.ts'
import { describeProblem } from '../../core/problem.ts'
import type { RecallAnswer } from '../../core/recall/answer.ts'
import { type Shelf, search } from '../../core/recall/search.ts'
import { findBoard, locateBoard, type Whereabouts } from '../projects/locate.ts'
import { type BoardLocation, locationAt } from '../projects/location.ts'
import { readRegistry } from '../projects/registry.ts'
import { readBoard } from '../storage/transaction.ts'
import { cardShelves, chatShelves, memoryShelves } from './shelves.ts'

export type RecallRequest = CheckedInputOf<'recall.search'> & Whereabouts

async function shelvesOf(location: BoardLocation, { chats, allProjects }: RecallRequest): Promise<Shelf[]> {
  const reader = await readBoard(location)
  const shelves = [
    ...cardShelves(location, reader),
    ...(await memoryShelves(location.root)),
    ...(chats ? await chatShelves(location.root) : []),
  ]
  const project = { root: location.root, name: reader.board.name }
  return allProjects ? shelves.map((shelf) => ({ ...shelf, project })) : shelves
}

export async function recall(request: RecallRequest): Promise<RecallAnswer> {
  const { question, limit, allProjects, cwd, board } = request
  const skipped: RecallAnswer['skipped'] = []
  const shelves: Shelf[][] = []
  if (allProjects) {
    const here = board === undefined ? findBoard(cwd) : locateBoard(request)
    for (const root of new Set([...(here ? [here] : []), ...readRegistry().projects].map((project) => project.root))) {
      await shelvesOf(locationAt(root), request).then(
        (own) => shelves.push(own),
        (error) => skipped.push({ root, reason: describeProblem(error).message }),
      )
    }
  } else shelves.push(await shelvesOf(locateBoard(request), request))
  return { ...search(question, shelves.flat(), limit, new Date()), skipped }
}
