import { TriangleAlert } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'
import type { ProblemData } from '../../core/problem.ts'
import { explainProblem } from '../client/explain-problem.ts'
import styles from './problem-note.module.css'

export function Note({ title, children }: { title: string; children?: ReactNode }): ReactElement {
  return (
    <div className={styles.note} role="alert">
      <TriangleAlert size={15} />
      <div>
        <strong>{title}</strong>
        {children}
      </div>
    </div>
  )
}

/** A failure that stays beside what caused it, where a toast would be gone before it is dealt with. */
export function ProblemNote({ problem, children }: { problem: ProblemData; children?: ReactNode }): ReactElement {
  const { title, detail } = explainProblem(problem)
  return (
    <Note title={title}>
      {detail && <p>{detail}</p>}
      {children}
    </Note>
  )
}
