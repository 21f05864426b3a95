import { execFileSync } from 'node:child_process'
import { SCREEN, TRAY_HEIGHT } from './desktop-session.ts'

/** The variables that lead a program to the throwaway desktop, and never to the developer's own. */
export function desktopEnv(): Record<string, string> {
  const variables = process.env.PULSEBOARD_TEST_DESKTOP
  if (!variables) throw new Error('There is no test desktop. Run this with: npm run test:e2e')
  return JSON.parse(variables)
}

function run(program: string, ...args: (string | number)[]) {
  const env = { PATH: process.env.PATH, LANG: 'C.UTF-8', ...desktopEnv() }
  return execFileSync(program, args.map(String), { env, encoding: 'utf8' })
}

/** Real pointer and key events, from outside the app. */
export const xdotool = (...args: (string | number)[]) => run('xdotool', ...args)

/** A picture of the whole screen, with the tray and the notifications. */
export const photographScreen = (file: string) => run('import', '-window', 'root', file)

export const TRAY_ICON = { x: TRAY_HEIGHT / 2, y: SCREEN.height - TRAY_HEIGHT / 2 }

export const notificationsOnScreen = () => Number(run('dunstctl', 'count', 'displayed'))

let lastForgotten = 0

function daemonHistory() {
  run('dunstctl', 'close-all')
  return JSON.parse(run('dunstctl', 'history')).data[0].sort((a, b) => a.id.data - b.id.data)
}

/** The notifications that the daemon has been given, oldest first. Reading them takes them off the screen. */
export function notifications(): { title: string; body: string }[] {
  return daemonHistory()
    .filter(({ id }) => id.data > lastForgotten)
    .map(({ summary, body }) => ({ title: summary.data, body: body.data }))
}

export function forgetNotifications() {
  lastForgotten = daemonHistory().at(-1)?.id.data ?? 0
}

export const clickNotification = () => xdotool('mousemove', SCREEN.width - 150, 70, 'click', 1)
