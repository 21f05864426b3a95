import { problemMessages, reasonMessages } from '../../core/messages/problems.ts'
import type { ProblemData } from '../../core/problem.ts'
import { textsOf } from '../i18n/language.ts'

export interface Explanation {
  title: string
  /** The English message, where the cause has no translation. */
  detail?: string | undefined
}

type Reasons = Record<string, string | ((params: NonNullable<ProblemData['params']>) => string) | undefined>

export function explainProblem({ code, reason = '', params = {}, message }: ProblemData): Explanation {
  const known = (textsOf(reasonMessages) as Reasons)[reason]
  if (known === undefined) return { title: textsOf(problemMessages)[code], detail: message }
  if (typeof known === 'function') return { title: known(params) }
  // A failure of the machine or of a file names a path that the person needs.
  return { title: known, detail: code === 'refused' ? undefined : message }
}
