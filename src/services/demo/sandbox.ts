import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

export const isDemo = (): boolean => process.env.PULSEBOARD_DEMO === '1'

/**
 * Points this whole process at a temporary folder, in place of the per-user one and of the agent clients' own. Call it
 * before anything is read. The folder is returned, and is removed at exit.
 */
export function enterDemoSandbox(): string {
  const folder = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'pulseboard-demo-')))
  for (const name of ['PULSEBOARD_HOME', 'CLAUDE_CONFIG_DIR', 'CODEX_HOME', 'GEMINI_CLI_HOME', 'XDG_CACHE_HOME']) {
    process.env[name] = path.join(folder, `.${name.toLowerCase()}`)
  }
  process.env.PULSEBOARD_DEMO = '1'
  process.once('exit', () => {
    try {
      fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
    } catch {
      // Windows keeps the browser profile locked to the end. The system clears its temporary folder in time.
    }
  })
  return folder
}
