import { spawn } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { app } from 'electron'
import { PACKAGE_FOLDER } from '../services/installation.ts'
import { type AppCommand, appEnvironment } from '../services/live/app-launcher.ts'
import { userFolder } from '../services/projects/user-folder.ts'
import { autostartEntry, launchAgentEntry } from './login-entry.ts'

/** How to start this same app again. */
export function ownCommand(): AppCommand {
  return {
    // An AppImage runs from a mount that is gone once it quits.
    program: process.env.APPIMAGE ?? process.execPath,
    args: [
      ...(app.isPackaged ? [] : [PACKAGE_FOLDER]),
      ...process.argv.filter((argument) => argument === '--no-sandbox'),
    ],
  }
}

export function setStartAtLogin(openAtLogin: boolean): void {
  const { program, args } = ownCommand()
  if (process.platform === 'win32') {
    app.setLoginItemSettings({
      openAtLogin,
      path: program,
      args: [...args.map((argument) => `"${argument}"`), '--hidden'],
    })
    return
  }
  const home = process.env.PULSEBOARD_HOME ? ['/usr/bin/env', `PULSEBOARD_HOME=${userFolder()}`] : []
  const entryFor = process.platform === 'darwin' ? launchAgentEntry : autostartEntry
  const { file, content } = entryFor([...home, program, ...args, '--hidden'])
  if (openAtLogin) {
    fs.mkdirSync(path.dirname(file), { recursive: true })
    fs.writeFileSync(file, content)
  } else fs.rmSync(file, { force: true })
}

/** Returns the function that opens the demo. It is a process of its own, so nothing in it can reach a real board. */
export function demoOpener(): () => Promise<void> {
  let running: Promise<void> | undefined
  const start = (): Promise<void> => {
    const { program, args } = ownCommand()
    const demo = spawn(program, [...args, '--demo', '--quit-on-close'], { env: appEnvironment(), stdio: 'ignore' })
    const end = (): void => void demo.kill()
    app.once('will-quit', end)
    demo.once('close', () => {
      app.off('will-quit', end)
      running = undefined
    })
    return new Promise((resolve, reject) => demo.once('spawn', resolve).once('error', reject))
  }
  return () => {
    running ??= start()
    return running
  }
}
