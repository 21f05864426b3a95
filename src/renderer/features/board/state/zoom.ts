import { create } from 'zustand'
import { persist } from 'zustand/middleware'

const STEPS = [0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2, 2.5]

export const useZoom = create<{ zoom: number }>()(persist(() => ({ zoom: 1 }), { name: 'zoom', version: 1 }))

export const stepZoom = (steps: number): void =>
  void useZoom.setState(({ zoom }) => ({ zoom: STEPS[STEPS.indexOf(zoom) + steps] ?? zoom }))

export const resetZoom = (): void => void useZoom.setState({ zoom: 1 })
