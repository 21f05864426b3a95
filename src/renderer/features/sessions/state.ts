import { create } from 'zustand'
import { navigate } from '../../stores/route.ts'

export const SESSIONS_VIEW = 'sessions'

export const useOpenSession = create<{ id: string | null }>(() => ({ id: null }))

/** From anywhere in the app: shows a session's timeline. */
export function openSession(id: string): void {
  useOpenSession.setState({ id })
  navigate({ view: SESSIONS_VIEW, card: null })
}
