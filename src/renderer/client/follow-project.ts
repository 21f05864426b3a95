import type { LiveEvent } from '../../api/events.ts'
import { describeProblem, type ProblemData } from '../../core/problem.ts'
import { useRoute } from '../stores/route.ts'
import { transport } from './transport.ts'

/**
 * Keeps one fact about the open project current. It is read again at each event of this type, one read at a time, and
 * is undefined from a change of project until its first read. Returns the function that asks for another read.
 */
export function followProject<Fact>(
  type: LiveEvent['type'],
  read: (project: string) => Promise<Fact>,
  keep: (fact: Fact | undefined, problem?: ProblemData) => void,
): () => Promise<void> {
  let last = Promise.resolve()
  let next: Promise<void> | undefined

  async function readNow(): Promise<void> {
    next = undefined
    const { project } = useRoute.getState()
    if (project === null) return
    const answer = await read(project).then(
      (fact) => ({ fact, problem: undefined }),
      (error) => ({ fact: undefined, problem: describeProblem(error) }),
    )
    if (project === useRoute.getState().project) keep(answer.fact, answer.problem)
  }
  function reload(): Promise<void> {
    next ??= last.then(readNow)
    last = next
    return last
  }

  transport.subscribe((event) => {
    const isOpen = 'project' in event && event.project === useRoute.getState().project
    if (event.type === 'resync' || (event.type === type && isOpen)) void reload()
  })
  useRoute.subscribe((route, before) => {
    if (route.project === before.project) return
    keep(undefined)
    void reload()
  })
  void reload()
  return reload
}
