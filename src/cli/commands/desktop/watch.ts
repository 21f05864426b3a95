import { describeProblem, type ProblemData } from '../../../core/problem.ts'
import { PERSON } from '../../../services/agents/caller.ts'
import { LiveProject } from '../../../services/live/live-project.ts'
import { Refresher } from '../../../services/live/refresher.ts'
import type { OperationContext } from '../../../services/operations/context.ts'
import { locateBoard } from '../../../services/projects/locate.ts'
import type { Output } from '../../command.ts'
import { print, printJson } from '../../output/terminal.ts'

interface View {
  /** Reads and shows the board. The context is the person's, since watching is not an agent's work. */
  show(context: OperationContext): Promise<void>
  /** The board could not be read. Watching goes on, as it may be mended. */
  showProblem(problem: ProblemData): void
}

/** Shows the board now, and again after each change or resize, until the process is told to stop. */
export async function watchBoard(caller: OperationContext, view: View): Promise<void> {
  const { root } = locateBoard(caller)
  const context = { ...PERSON, cwd: root, board: root }
  await view.show(context)
  const refresher = new Refresher(() => view.show(context).catch((error) => view.showProblem(describeProblem(error))))
  const changed = (): void => refresher.soon()
  const project = new LiveProject(root, { onEvent: changed, onSummary: changed })
  await new Promise((resolve) => process.on('SIGWINCH', changed).once('SIGINT', resolve).once('SIGTERM', resolve))
  await Promise.all([project.close(), refresher.stop()])
}

/** Prints a command's output now, and again whenever it differs. */
export async function printChanges(
  caller: OperationContext,
  json: boolean,
  produce: (context: OperationContext) => Promise<Output>,
): Promise<undefined> {
  let last: string | undefined
  await watchBoard(caller, {
    async show(context) {
      const output = await produce(context)
      const current = json ? JSON.stringify(output.json) : output.text()
      if (current === last) return
      if (json) printJson(output.json)
      else print(last === undefined ? current : `\n${current}`)
      last = current
    },
    showProblem: ({ message }) => print(`pb: ${message}`, 2),
  })
  return undefined
}
