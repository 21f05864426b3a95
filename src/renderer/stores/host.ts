import { create } from 'zustand'
import type { HostInfo } from '../../api/client.ts'

/** Filled before anything is drawn. */
export const useHost = create<HostInfo>(() => ({
  demo: false,
  anonymous: false,
  platform: '',
  version: '',
  project: null,
}))
