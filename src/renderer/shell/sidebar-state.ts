import { create } from 'zustand'
import { persist } from 'zustand/middleware'

const NARROW_WINDOW = 900

export const useSidebar = create<{ shown: boolean }>()(
  persist(() => ({ shown: innerWidth > NARROW_WINDOW }), { name: 'sidebar', version: 1 }),
)

export const toggleSidebar = (): void => void useSidebar.setState(({ shown }) => ({ shown: !shown }))
