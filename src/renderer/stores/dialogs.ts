import { type ComponentType, createElement, type ReactElement } from 'react'
import { create } from 'zustand'

export interface DialogProps {
  onClose: () => void
}

let lastKey = 0

export const useDialogs = create<{ dialogs: ReactElement[] }>(() => ({ dialogs: [] }))

/** Shows a dialog, which may be a lazy component, and resolves when it has closed. */
export function openDialog<Props extends DialogProps>(
  component: ComponentType<Props>,
  props: Omit<Props, 'onClose'>,
): Promise<void> {
  return new Promise((resolve) => {
    const onClose = (): void => {
      useDialogs.setState(({ dialogs }) => ({ dialogs: dialogs.filter((other) => other !== dialog) }))
      resolve()
    }
    const dialog = createElement(component, { ...(props as Props), onClose, key: ++lastKey })
    useDialogs.setState(({ dialogs }) => ({ dialogs: [...dialogs, dialog] }))
  })
}
