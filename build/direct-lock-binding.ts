import path from 'node:path'
import type { Plugin } from 'rolldown'

/** Puts `lock-binding.cjs` in the place of the lock library's search for its binary. */
export const directLockBinding = (project: string): Plugin => ({
  name: 'direct-lock-binding',
  resolveId: {
    order: 'pre',
    handler: (id, importer) =>
      id === './binding' && importer?.includes('fs-native-extensions')
        ? path.join(project, 'build', 'lock-binding.cjs')
        : null,
  },
})
