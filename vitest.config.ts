import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['test/{unit,integration}/**/*.test.{ts,tsx}'],
    globalSetup: 'test/helpers/build-cli.ts',
    setupFiles: 'test/helpers/isolate.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
