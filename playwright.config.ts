import { defineConfig } from '@playwright/test'

export default defineConfig({
  testDir: 'test/e2e',
  // The tests share one pointer, one keyboard and one tray.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
})
