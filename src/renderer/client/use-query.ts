import { startTransition, useEffect, useState } from 'react'
import type { InputOf, OperationName, ResultOf } from '../../api/operations/index.ts'
import { describeProblem, type ProblemData } from '../../core/problem.ts'
import { type BoardState, useBoard } from '../stores/board.ts'
import { useRoute } from '../stores/route.ts'
import { call } from './call.ts'

interface Answer<Result> {
  /** The latest answer for this project. It stays while the next one loads, so nothing flickers. */
  data: Result | undefined
  problem: ProblemData | undefined
}

export interface Query<Result> extends Answer<Result> {
  reload: () => void
}

/** Reads from the open project, and again whenever the input or the board changes. `revisionOf` narrows the latter. */
export function useQuery<Name extends OperationName>(
  operation: Name,
  input: InputOf<Name>,
  revisionOf: (board: BoardState) => unknown = ({ header }) => header?.rev,
): Query<ResultOf<Name>> {
  const project = useRoute((route) => route.project)
  const rev = useBoard(revisionOf)
  const [tries, setTries] = useState(0)
  const [answer, setAnswer] = useState<Answer<ResultOf<Name>> & { project: string | null }>()
  const inputText = JSON.stringify(input)

  useEffect(() => {
    let wanted = true
    call(operation, JSON.parse(inputText), project).then(
      // As a transition, a large answer is rendered in slices, between which the page still responds.
      (data) => wanted && startTransition(() => setAnswer({ project, data, problem: undefined })),
      (error) => wanted && setAnswer({ project, data: undefined, problem: describeProblem(error) }),
    )
    return () => {
      wanted = false
    }
  }, [operation, inputText, project, rev, tries])

  const current = answer?.project === project ? answer : undefined
  return { data: current?.data, problem: current?.problem, reload: () => setTries(tries + 1) }
}
