import fs from 'node:fs'
import { beforeEach, describe, expect, test } from 'vitest'
import { type Project, Scratch } from '../../helpers/scratch.ts'
import { fillBoard } from '../../helpers/synthetic-board.ts'

let shop: Project
beforeEach(async () => {
  shop = new Scratch().project()
  await fillBoard(shop, 100)
  shop.json(['add', 'The last acknowledged write'])
})
const everything = () => shop.json(['list', '--all'])
const rewrite = (change: (text: string) => string) =>
  fs.writeFileSync(shop.boardFile, change(fs.readFileSync(shop.boardFile, 'utf8')))
function editByHand(change: (board) => unknown) {
  const board = shop.board()
  change(board)
  fs.writeFileSync(shop.boardFile, JSON.stringify(board, null, 2))
}

describe('a file that cannot be read', () => {
  test.each([
    ['truncated', (text: string) => text.slice(0, text.length / 2)],
    ['empty', () => ''],
    ['conflict markers', (text: string) => `<<<<<<< HEAD\n${text}=======\n${text}>>>>>>> other\n`],
    ['not a valid board', () => '[]'],
    ['cards.0.num', (text: string) => text.replace(/"num": \d+/, '"num": "one"')],
  ])('is refused as "%s", left untouched, and recovered in full', (cause, damage) => {
    const before = everything()
    rewrite(damage)
    const bytes = fs.readFileSync(shop.boardFile)
    for (const args of [['add', 'More'], ['list'], ['init']]) {
      expect(shop.pb(args)).toMatchObject({ status: 5, stderr: expect.stringContaining(cause) })
    }
    expect(shop.json(['recover'])).toMatchObject({ applied: false, restores: { cards: 101 } })
    expect(fs.readFileSync(shop.boardFile).equals(bytes)).toBe(true)

    const { setAside } = shop.json(['recover', '--apply'])
    expect(everything()).toEqual(before)
    expect(fs.readFileSync(setAside[0]).equals(bytes)).toBe(true)
  })

  test('because it is newer is replaced by nothing, not even a recovery', () => {
    rewrite((text) => text.replace('"formatVersion": 1', '"formatVersion": 2'))
    const bytes = fs.readFileSync(shop.boardFile)
    for (const args of [
      ['add', 'More'],
      ['migrate', '--apply'],
      ['recover', '--apply'],
    ]) {
      expect(shop.pb(args)).toMatchObject({ status: 5, stderr: expect.stringContaining('newer') })
    }
    expect(fs.readFileSync(shop.boardFile).equals(bytes)).toBe(true)
  })

  test('in the archive is reported, and recovered without rewinding the board', () => {
    const before = everything()
    fs.truncateSync(shop.path('.pulseboard/archive/000000.json'), 100)
    expect(shop.pb(['list', '--all']).status).toBe(5)
    shop.json(['recover', '--apply'])
    expect(everything()).toEqual(before)
  })
})

describe('a deleted folder', () => {
  test('comes back whole after git clean, from a subfolder too', () => {
    const before = everything()
    shop.commit('Add source', { 'src/a.ts': '' })
    expect(shop.git('status', '--short')).toBe('')
    shop.git('clean', '-xdff')
    expect(shop.pb(['list'])).toMatchObject({ status: 4, stderr: expect.stringContaining('pb recover --apply') })
    shop.json(['recover', '--apply'], { cwd: shop.path('src') })
    expect([everything(), shop.git('status', '--short')]).toEqual([before, ''])
  })

  test('is offered by init, and a new board does not replace its copy', () => {
    const before = everything()
    fs.rmSync(shop.path('.pulseboard'), { recursive: true })
    const { earlier } = shop.json(['init'])
    expect(earlier.cards).toBe(101)
    shop.json(['add', 'On the new board'])
    const { id } = shop.board()
    shop.json(['recover', '--from', earlier.boardId, '--apply'])
    expect(everything()).toEqual(before)
    shop.json(['recover', '--from', id, '--apply'])
    expect(everything()).toMatchObject([{ title: 'On the new board' }])
  })

  test('is restored by init --restore', () => {
    fs.rmSync(shop.path('.pulseboard'), { recursive: true })
    expect(shop.json(['init', '--restore']).status).toBe('restored')
    expect(everything()).toHaveLength(101)
    expect(shop.pb(['init', '--restore'])).toMatchObject({ status: 3, stderr: expect.stringContaining('pb recover') })
  })
})

test('going back to an older revision keeps later cards restorable, and reuses no number', () => {
  const { revisions } = shop.json(['recover'])
  shop.json(['recover', String(revisions[1].rev), '--apply'])
  expect(everything()).toHaveLength(100)
  expect(shop.json(['add', 'Afterwards']).num).toBe(102)
  expect(shop.json(['restore', '101']).title).toBe('The last acknowledged write')
})

describe('an outside edit', () => {
  test('is accepted and noted, and unknown fields survive', () => {
    editByHand((board) => {
      Object.assign(board.cards.at(-1), { title: '手改的标题', estimate: { days: 3 } })
      board.team = 'payments'
    })
    rewrite((text) => `\ufeff${text.replaceAll('\n', '\r\n')}`)
    const card = shop.json(['fly', '101', 'backlog'])
    expect(card).toMatchObject({ title: '手改的标题', estimate: { days: 3 } })
    expect(card.history.at(-2)).toMatchObject({ by: 'outside', type: 'edited', fields: ['title', 'estimate'] })
    expect(shop.board()).toMatchObject({ team: 'payments', history: [{ type: 'outside-edit' }] })
  })

  test('that drops a card leaves it restorable, and says so', () => {
    editByHand((board) => board.cards.pop())
    expect(shop.pb(['digest']).stdout).toMatch(/outside edit.*#101/)
    expect(everything()).toHaveLength(100)
    shop.json(['restore', '101'])
    expect([everything().length, shop.json(['digest']).dropped]).toEqual([101, []])
  })

  test('that puts an older copy back loses no card and no number', () => {
    const old = fs.readFileSync(shop.boardFile)
    shop.json(['add', 'Newer'])
    fs.writeFileSync(shop.boardFile, old)
    expect(shop.json(['add', 'Newest']).num).toBe(103)
    expect(shop.json(['list', '--deleted'])).toMatchObject([{ title: 'Newer' }])
  })

  test('may add a card with only its essential fields', () => {
    editByHand(({ cards }) =>
      cards.push({ id: 'mine', num: 500, title: 'By hand', column: 'task', createdAt: '2027/1/2' }),
    )
    expect(shop.json(['migrate'])).toMatchObject({ changes: [expect.any(String)], applied: false })
    shop.json(['migrate', '--apply'])
    expect(shop.board().cards.at(-1)).toMatchObject({ id: 'mine', subtasks: [], createdAt: '2027-01-02T00:00:00.000Z' })
    expect([shop.json(['migrate']).changes, shop.json(['add', 'Next']).num]).toEqual([[], 501])
  })

  test('that breaks links is repaired, while links into the archive stay', () => {
    shop.json(['link', '101', '1'])
    shop.json(['link', '101', '2', '--type', 'depends-on'])
    editByHand(({ cards }) => {
      cards.at(-1).links.push({ type: 'related', id: 'nowhere' })
      cards[0].links = []
    })
    expect(shop.json(['repair-links']).changes).toHaveLength(2)
    expect(shop.json(['show', '101']).links).toHaveLength(3)
    shop.json(['repair-links', '--apply'])
    expect(shop.json(['show', '101']).links).toMatchObject([{ num: 1 }, { num: 2 }])
    expect([shop.json(['show', '1']).links.length, shop.json(['repair-links']).changes]).toEqual([1, []])
  })
})

test('a copied project is a board of its own', () => {
  const copy = shop.scratch.folder('copy')
  fs.cpSync(shop.root, copy.root, { recursive: true })
  copy.json(['add', 'Only in the copy'])
  shop.json(['add', 'Only in the original'])
  expect([copy.json(['list', '--deleted']), shop.json(['list', '--deleted']), shop.board().history]).toEqual([
    [],
    [],
    [],
  ])
})

test.runIf(process.platform !== 'win32')('files are private to the user', () => {
  shop.json(['fly', '101', 'inprogress'], { session: 's' })
  for (const folder of [shop.path('.pulseboard'), shop.scratch.userFolder]) {
    const entries = ['.', ...fs.readdirSync(folder, { recursive: true, encoding: 'utf8' })]
    expect(entries.filter((entry) => fs.statSync(`${folder}/${entry}`).mode & 0o077)).toEqual([])
  }
})
