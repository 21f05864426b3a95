import type { ProjectSummary } from '../../api/operations/project.ts'
import { liveSessions } from '../agents/session-store.ts'
import { summariseFailure, summariseProject } from '../live/project-summary.ts'
import { locationAt } from '../projects/location.ts'
import { readRegistry, updateRegistry } from '../projects/registry.ts'
import { readBoard } from '../storage/transaction.ts'
import type { Handlers } from './context.ts'

async function readSummary(root: string): Promise<ProjectSummary> {
  const location = locationAt(root)
  try {
    return summariseProject(root, await readBoard(location), liveSessions(location))
  } catch (error) {
    return summariseFailure(location, error)
  }
}

export { projectOperations as operations } from '../../api/operations/project.ts'

export const handlers: Handlers<'project'> = {
  'project.list': () => Promise.all(readRegistry().projects.map(({ root }) => readSummary(root))),

  'project.forget': async ({ root }) => {
    await updateRegistry((registry) => {
      registry.projects = registry.projects.filter((project) => project.root !== root)
    })
    return null
  },
}
