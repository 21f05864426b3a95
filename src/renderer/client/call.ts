import type { InputOf, OperationName, ResultOf } from '../../api/operations/index.ts'
import { resultIn } from '../../api/reply.ts'
import { describeProblem } from '../../core/problem.ts'
import { textsOf } from '../i18n/language.ts'
import { commonMessages } from '../i18n/messages.ts'
import { useRoute } from '../stores/route.ts'
import { showToast, type Toast } from '../stores/toasts.ts'
import { explainProblem } from './explain-problem.ts'
import { transport } from './transport.ts'

/** The refusals that `force` overrides. */
const GUARDS = [
  'open-subtasks',
  'phase',
  'several-jobs',
  'one-active-card',
  'held-by-another',
  'already-a-bug',
  'wip-limit',
  'waiting',
  'unmet-criteria',
]

/** Runs an operation on the open project, on another, or (null) on none. A failure is thrown as a `Problem`. */
export async function call<Name extends OperationName>(
  operation: Name,
  input: InputOf<Name>,
  project: string | null = useRoute.getState().project,
): Promise<ResultOf<Name>> {
  const reply = await transport.send({ operation, input, ...(project !== null && { project }) })
  return resultIn(reply) as ResultOf<Name>
}

/** Shows any thrown value as a toast. With `force`, a guard's refusal offers to go ahead. */
export function showProblem(error: unknown, force?: () => unknown): void {
  const problem = describeProblem(error)
  const action: Toast['action'] =
    force && GUARDS.includes(problem.reason ?? '') ? { label: textsOf(commonMessages).goAhead, run: force } : undefined
  showToast({ ...explainProblem(problem), tone: problem.code === 'refused' ? 'warning' : 'error', action })
}

/** `call` for a person's action: a failure is shown, and gives undefined. */
export async function attempt<Name extends OperationName>(
  operation: Name,
  input: InputOf<Name>,
  project: string | null = useRoute.getState().project,
): Promise<ResultOf<Name> | undefined> {
  try {
    return await call(operation, input, project)
  } catch (error) {
    showProblem(error, () => attempt(operation, { ...(input as object), force: true } as InputOf<Name>, project))
    return undefined
  }
}
