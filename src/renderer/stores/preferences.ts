import { create } from 'zustand'
import { DEFAULT_PREFERENCES, type Preferences } from '../../api/client.ts'
import { transport } from '../client/transport.ts'

export const usePreferences = create<Preferences>(() => DEFAULT_PREFERENCES)

/** Shows the change at once, and takes it back if it cannot be stored. */
export async function setPreferences(change: Partial<Preferences>): Promise<void> {
  const before = usePreferences.getState()
  usePreferences.setState(change)
  try {
    usePreferences.setState(await transport.writePreferences(change))
  } catch (error) {
    usePreferences.setState(before)
    throw error
  }
}

/** For animation that is driven by script. Style sheets obey the preference by themselves. */
export const isMotionReduced = (): boolean => document.documentElement.dataset.motion === 'reduced'
