export { projectOperations as operations } from '../../api/operations/project.ts'

export const handlers = {}
