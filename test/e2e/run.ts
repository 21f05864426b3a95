import { createRequire } from 'node:module'
import { findElectron } from '../../build/electron-runtime.ts'
import { ensureBuilt } from '../../build/ensure-built.ts'
import { runProgram } from '../../build/run-program.ts'
import { startDesktop } from './helpers/desktop-session.ts'

// Usage: npm run test:e2e -- [FILE...] [Playwright's options]

await ensureBuilt()
findElectron()
const desktop = await startDesktop()
try {
  const playwright = createRequire(import.meta.url).resolve('@playwright/test/cli')
  const env = { ...process.env, ...desktop.env, PULSEBOARD_TEST_DESKTOP: JSON.stringify(desktop.env) }
  process.exitCode = await runProgram(process.execPath, [playwright, 'test', ...process.argv.slice(2)], env)
} finally {
  desktop.stop()
}
