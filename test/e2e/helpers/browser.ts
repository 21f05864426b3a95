import fs from 'node:fs'
import path from 'node:path'
import { type Browser, type BrowserContextOptions, chromium } from '@playwright/test'
import type { Project } from '../../helpers/scratch.ts'
import { Served } from '../../helpers/server.ts'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome']
const launched: Browser[] = []

/** `PULSEBOARD_TEST_BROWSER`, else one on the PATH, else Playwright's own. */
function findChromium() {
  const folders = (process.env.PATH ?? '').split(path.delimiter)
  const candidates = NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name)))
  return process.env.PULSEBOARD_TEST_BROWSER ?? candidates.find((file) => fs.existsSync(file))
}

export interface BrowserOptions extends BrowserContextOptions {
  /** Added to the address, such as `&sid=one` or `#/calendar`. */
  suffix?: string
}

/** Serves the project with `pb serve` and opens it in headless Chromium. The `scratch` fixture closes both. */
export async function openInBrowser(project: Project, { suffix = '', ...options }: BrowserOptions = {}) {
  const server = await Served.start(project)
  const browser = await chromium.launch({ executablePath: findChromium(), env: project.scratch.env })
  launched.push(browser)
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, timezoneId: 'UTC', ...options })
  const page = await context.newPage()
  const errors: string[] = []
  page.on('pageerror', (error) => errors.push(error.message))
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
  await page.goto(server.url + suffix)
  return { server, page, errors }
}

export async function closeBrowsers() {
  for (const browser of launched.splice(0)) await browser.close()
  await Served.stopAll()
}
