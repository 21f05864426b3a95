import type { ReactElement, ReactNode } from 'react'
import { createPortal } from 'react-dom'
import { create } from 'zustand'

export const useToolbarSlot = create<{ slot: HTMLElement | null }>(() => ({ slot: null }))

/** Puts a view's own controls at the right of the window's top bar. */
export function ViewToolbar({ children }: { children: ReactNode }): ReactElement | null {
  const { slot } = useToolbarSlot()
  return slot && createPortal(children, slot)
}
