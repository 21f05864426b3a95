import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import { expect, test } from 'vitest'
import { Team } from '../helpers/clones.ts'
import { PB, type Project, Scratch } from '../helpers/scratch.ts'

/** Runs a command at a terminal, which util-linux's `script` provides, and answers its question. */
async function answer(project: Project, command: string, keys: string) {
  const env = { ...project.scratch.env, NODE: process.execPath, PB }
  const child = spawn('script', ['-qec', `"$NODE" "$PB" ${command}`, '/dev/null'], { cwd: project.root, env })
  let screen = ''
  child.stdout.setEncoding('utf8').on('data', (text) => (screen += text))
  await expect.poll(() => screen, { timeout: 60_000 }).toContain('[y/N]')
  child.stdin.write(keys)
  const [status] = await once(child, 'close')
  return { status, reply: screen.split('[y/N]')[1] }
}

test('init offers a deleted board, and after Ctrl+C says how to get it later', async () => {
  const project = new Scratch().project()
  project.json(['add', 'One'])
  const deleteBoard = () => fs.rmSync(project.path('.pulseboard'), { recursive: true })
  deleteBoard()
  expect((await answer(project, 'init', '\x03')).reply).toContain('pb recover --from')
  deleteBoard()
  await answer(project, 'init', 'y\r')
  expect(project.json(['list'])).toMatchObject([{ title: 'One' }])
})

test('sync pushes only after a yes, and does not repeat its warning after a no', async () => {
  const team = new Team()
  const laptop = team.clone()
  laptop.json(['init'])
  laptop.json(['add', 'Cart total'])
  expect(await answer(laptop, 'sync', '\r')).toEqual({ status: 3, reply: expect.not.stringContaining('prompts') })
  expect(team.everythingPushed()).not.toContain('Cart total')
  expect((await answer(laptop, 'sync', 'y\r')).status).toBe(0)
  expect(team.everythingPushed()).toContain('Cart total')
})
