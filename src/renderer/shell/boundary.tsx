import { Component, type ReactNode, Suspense } from 'react'
import { describeProblem, type ProblemData } from '../../core/problem.ts'
import { showProblem } from '../client/call.ts'
import { ErrorState, LoadingState } from '../ui/states.tsx'

interface BoundaryProps {
  /** For a part with no room of its own, such as a dialog: it loads unseen, and fails with a toast. */
  quiet?: boolean
  /** A failure is forgotten when this changes. */
  resetOn?: unknown
  children: ReactNode
}

/** Keeps a feature that is loading, or has failed, from taking the window with it. */
export class Boundary extends Component<BoundaryProps, { problem: ProblemData | null }> {
  override state = { problem: null }

  static getDerivedStateFromError(error: unknown): { problem: ProblemData } {
    return { problem: describeProblem(error) }
  }

  override componentDidCatch(error: unknown): void {
    if (this.props.quiet) showProblem(error)
  }

  override componentDidUpdate(before: BoundaryProps): void {
    if (this.state.problem && before.resetOn !== this.props.resetOn) this.setState({ problem: null })
  }

  override render(): ReactNode {
    const { quiet, children } = this.props
    const { problem } = this.state
    if (problem) return !quiet && <ErrorState problem={problem} onRetry={() => location.reload()} />
    return <Suspense fallback={!quiet && <LoadingState />}>{children}</Suspense>
  }
}
