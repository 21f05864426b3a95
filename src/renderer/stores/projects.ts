import { create } from 'zustand'
import type { ProjectSummary } from '../../api/operations/project.ts'
import type { ProblemData } from '../../core/problem.ts'
import { useRoute } from './route.ts'

interface ProjectsState {
  projects: ProjectSummary[]
  loaded: boolean
  problem: ProblemData | null
}

export const useProjects = create<ProjectsState>(() => ({ projects: [], loaded: false, problem: null }))

export function useCurrentProject(): ProjectSummary | undefined {
  const root = useRoute((route) => route.project)
  return useProjects(({ projects }) => projects.find((project) => project.root === root))
}
