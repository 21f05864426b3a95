import { spawn } from 'node:child_process'

/** Ctrl+C reaches the program by itself, and a second signal would end Electron before it has tidied up. */
const RELAY_DELAY_MS = 2_000

/** Runs a program in this terminal, passes on a request to stop, and resolves to its exit code. */
export function runProgram(program: string, args: string[], env: NodeJS.ProcessEnv): Promise<number> {
  const child = spawn(program, args, { env, stdio: 'inherit' })
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => setTimeout(() => child.kill(signal), RELAY_DELAY_MS).unref())
  }
  return new Promise((resolve, reject) => child.once('error', reject).once('exit', (code) => resolve(code ?? 1)))
}
