import { describeProblem } from '../src/core/problem.ts'
import { cliFile, PACKAGE_FOLDER } from '../src/services/installation.ts'
import { appEnvironment, hasDisplay } from '../src/services/live/app-launcher.ts'
import { findElectron, SANDBOX_ARGUMENTS } from './electron-runtime.ts'
import { ensureBuilt } from './ensure-built.ts'
import { runProgram } from './run-program.ts'

async function start(args: string[]): Promise<number> {
  await ensureBuilt()
  if (hasDisplay()) return runProgram(findElectron(), [PACKAGE_FOLDER, ...SANDBOX_ARGUMENTS, ...args], appEnvironment())
  console.error('There is no display, so the board is served to your browser.')
  return runProgram(process.execPath, [cliFile('pb.cjs'), 'serve', ...args], appEnvironment())
}

try {
  process.exitCode = await start(process.argv.slice(2))
} catch (error) {
  console.error(describeProblem(error).message)
  process.exitCode = 1
}
