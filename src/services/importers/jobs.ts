import type { CheckedInputOf, ResultOf } from '../../api/operations/index.ts'
import type { transferOperations } from '../../api/operations/transfer.ts'
import type { Whereabouts } from '../projects/locate.ts'

export type JobName = keyof typeof transferOperations

export interface Job<Name extends JobName = JobName> {
  name: Name
  input: CheckedInputOf<Name>
  where: Whereabouts
}

const JOBS: { [Name in JobName]: (input: CheckedInputOf<Name>, where: Whereabouts) => Promise<ResultOf<Name>> } = {
  'transfer.offers': async (_, { cwd }) => (await import('./detect.ts')).boardsInProject(cwd),
  'transfer.workboards': async () => (await import('./workboard.ts')).projectsToImport(),
  'transfer.import': async (input, where) => (await import('./import-board.ts')).importBoard(input, where),
  'transfer.export': async (input, where) => (await import('../exporters/export-board.ts')).exportBoard(input, where),
}

export const runJob = <Name extends JobName>({ name, input, where }: Job<Name>): Promise<ResultOf<Name>> =>
  JOBS[name](input, where)
