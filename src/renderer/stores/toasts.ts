import { create } from 'zustand'

export interface Toast {
  title: string
  detail?: string | undefined
  tone?: 'info' | 'success' | 'warning' | 'error'
  action?: { label: string; run: () => unknown } | undefined
  /** A toast replaces an earlier one with the same key. By default, the title. */
  key?: string
}

export interface ShownToast extends Toast {
  id: number
}

const MOST_SHOWN = 3
let lastId = 0

export const useToasts = create<{ toasts: ShownToast[] }>(() => ({ toasts: [] }))

export function showToast(toast: Toast): void {
  const shown = { key: toast.title, ...toast, id: ++lastId }
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter(({ key }) => key !== shown.key), shown].slice(-MOST_SHOWN),
  }))
}

export function dismissToast(id: number): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((toast) => toast.id !== id) }))
}
