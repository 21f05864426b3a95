import { create } from 'zustand'
import type { TaskProgress } from '../../../api/events.ts'

export interface Target {
  root: string
  name: string
}

interface ReplayState {
  /** The project that this window is replaying. */
  current: Target | null
  progress: TaskProgress | null
  /** The person has cancelled, so the projects that wait are left alone. */
  stopping: boolean
}

export const useReplay = create<ReplayState>(() => ({ current: null, progress: null, stopping: false }))
