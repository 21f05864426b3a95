import { defineConfig } from 'vitest/config'
import base from '../../vitest.config.ts'

export default defineConfig({
  test: {
    ...base.test,
    include: ['test/clients/**/*.test.ts'],
    globalSetup: ['test/helpers/build-cli.ts', 'test/helpers/clients/install.ts'],
    fileParallelism: false,
    testTimeout: 300_000,
  },
})
