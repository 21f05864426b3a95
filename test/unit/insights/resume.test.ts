import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { resumeCommand, sessionOfCard } from '../../../src/core/insights/resume.ts'
import { Scratch } from '../../helpers/scratch.ts'
import { Story } from './story.ts'

const workedOnBy = (session: string) =>
  new Story()
    .add('2026-03-02T08:00', 'Cart')
    .move('2026-03-02T09:00', 1, 'inprogress', {}, { by: 'codex', session })
    .move('2026-03-02T10:00', 1, 'done').board.cards[0]

test('a finished card remembers the last session that worked on it', () => {
  expect(sessionOfCard(workedOnBy('0a1b-2c'))).toEqual({ id: '0a1b-2c', client: 'codex' })
})

test('an id that could be read as an option or a command is not offered', () => {
  for (const id of ['--yolo', 'a; echo b', '$(echo a)', 'a\nb']) expect(sessionOfCard(workedOnBy(id))).toBeUndefined()
})

test.runIf(process.platform !== 'win32')('a shell reaches a folder with any name, and runs only the client', () => {
  const scratch = new Scratch()
  const { root } = scratch.folder('it\'s $(echo a) `b` \\ "商店"')
  const command = resumeCommand({ id: 'abc', client: 'gemini' }, root, 'linux')
  const output = execFileSync('sh', ['-c', `gemini() { printf '%s|' "$PWD" "$@"; }; ${command}`], { env: scratch.env })
  expect(String(output)).toBe(`${root}|--resume|abc|`)
})

test('on Windows the command is quoted for PowerShell', () => {
  expect(resumeCommand({ id: 'abc', client: 'claude' }, "C:\\it's $x", 'win32')).toBe(
    "Set-Location -LiteralPath 'C:\\it''s $x'; claude --resume abc",
  )
})
