import { describeProblem } from '../src/core/problem.ts'
import { enterDemoSandbox } from '../src/services/demo/sandbox.ts'
import { cliFile, PACKAGE_FOLDER } from '../src/services/installation.ts'
import { appEnvironment, hasDisplay } from '../src/services/live/app-launcher.ts'
import { readRegistry } from '../src/services/projects/registry.ts'
import { findElectron, SANDBOX_ARGUMENTS } from './electron-runtime.ts'
import { ensureBuilt } from './ensure-built.ts'
import { runProgram } from './run-program.ts'

const serve = (args: string[]): Promise<number> =>
  runProgram(process.execPath, [cliFile('pb.cjs'), 'serve', ...args], appEnvironment())

/** Here the simulated agents live in this process, and the server watches them as it would real ones. */
async function serveDemo(): Promise<number> {
  const folder = enterDemoSandbox()
  const stop = await (await import('../src/services/demo/demo.ts')).startDemo(folder)
  return serve(['--port', '0', '--board', readRegistry().projects[0]?.root ?? folder]).finally(stop)
}

async function start(args: string[]): Promise<number> {
  await ensureBuilt()
  // npm has moved to the package, and a path on the command line is meant from where the person typed it.
  process.chdir(process.env.INIT_CWD ?? '.')
  if (hasDisplay()) return runProgram(findElectron(), [PACKAGE_FOLDER, ...SANDBOX_ARGUMENTS, ...args], appEnvironment())
  console.error('There is no display, so the board is served to your browser.')
  return args.includes('--demo') ? serveDemo() : serve(args)
}

try {
  process.exitCode = await start(process.argv.slice(2))
} catch (error) {
  console.error(describeProblem(error).message)
  process.exitCode = 1
}
