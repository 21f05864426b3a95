import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { REPOSITORY, Scratch } from '../../helpers/scratch.ts'

// These fixtures are as a release wrote them. Never regenerate or edit one.

test.each([
  ['as it was written', ''],
  ['with validation, as after an outside edit', '\n'],
])('a board in format 1 opens whole %s, and takes writes', (_, addition) => {
  const shop = new Scratch().folder('shop')
  fs.cpSync(path.join(REPOSITORY, 'test', 'fixtures', 'format-1'), shop.path('.pulseboard'), { recursive: true })
  const files = [shop.boardFile, shop.path('.pulseboard/archive/000000.json')]
  const stored = files.flatMap((file) => JSON.parse(fs.readFileSync(file, 'utf8')).cards)
  for (const file of files) fs.appendFileSync(file, addition)

  const cards = [...shop.json(['list', '--all']), ...shop.json(['list', '--deleted'])]
  expect(cards).toHaveLength(63)
  for (const { changed: _stamps, appended: _notes, ...card } of stored) {
    expect(cards.find(({ id }) => id === card.id)).toMatchObject(card)
  }
  expect(shop.json(['improve', 'CSV', 'Choose the columns'])).toMatchObject({ cycle: 3, writeups: [{}, {}] })
  expect([shop.json(['add', 'Next']).num, shop.json(['config']).definitionOfDone]).toEqual([64, ['Tests pass']])
})
