import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect } from 'vitest'
import { type ClientName, startClient } from './clients.ts'
import type { Script, Step } from './mock-model.ts'
import type { Project } from './scratch.ts'

const PATIENCE = { timeout: 60_000, interval: 200 }

/** Answers Claude Code's first-run questions. */
function skipOnboarding({ scratch, root }: Project) {
  const state = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: ['dummy'], rejected: [] },
    projects: { [root]: { hasTrustDialogAccepted: true } },
  }
  fs.writeFileSync(path.join(scratch.home, '.claude.json'), JSON.stringify(state))
}

/** A real client as a person runs it: at a terminal, which is a tmux server of its own. */
export async function openTerminal(client: ClientName, project: Project, flags: string[], script: Step[] | Script) {
  if (client === 'claude') skipOnboarding(project)
  const server = ['-u', '-f', '/dev/null', '-S', path.join(project.scratch.home, 'tmux')]
  const run = await startClient(client, project, { command: ['tmux', ...server, '-D'], script })
  // `-N` never starts a server, which would be outside the client's isolation.
  const tmux = (...args: string[]) =>
    execFileSync('tmux', [...server, '-N', ...args], { env: project.scratch.env, encoding: 'utf8', stdio: 'pipe' })
  await expect.poll(() => tmux('list-sessions'), PATIENCE).toBe('')
  // A new session takes PATH from its caller, which must not decide which copy of the client runs.
  const command = ['env', tmux('show-environment', '-g', 'PATH').trim(), client, ...flags]
  tmux('new-session', '-d', '-x', '160', '-y', '50', '-c', project.root, ...command)

  const screen = () => tmux('capture-pane', '-p')
  const shows = (text: string | RegExp) => expect.poll(screen, PATIENCE).toMatch(text)
  const press = (key: string) => tmux('send-keys', key)
  return {
    model: run.model,
    screen,
    shows,
    /** A dialog ignores keys for a moment after it opens. */
    async pressUntil(key: string, hasWorked: () => boolean) {
      await expect.poll(() => hasWorked() || void press(key), { ...PATIENCE, interval: 1_500 }).toBe(true)
    },
    async enter(text: string) {
      tmux('send-keys', '-l', text)
      await shows(text)
      // An Enter that follows text at once is taken for part of a paste.
      await new Promise((resolve) => setTimeout(resolve, 400))
      press('Enter')
    },
    async close() {
      tmux('kill-server')
      await run.finished
    },
  }
}
