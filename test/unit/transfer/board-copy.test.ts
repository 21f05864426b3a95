import fc from 'fast-check'
import { expect, test } from 'vitest'
import { addColumn } from '../../../src/core/board/commands/layout.ts'
import { addComment, appendNote } from '../../../src/core/board/commands/texts.ts'
import { copyAsJson, mergeCopy } from '../../../src/core/transfer/board-copy.ts'
import { emptyReport } from '../../../src/core/transfer/report.ts'
import { readExport } from '../../../src/services/importers/pulseboard.ts'
import { MemoryBoard } from '../../helpers/memory-board.ts'

const jsonOf = (board: MemoryBoard) => JSON.parse(copyAsJson(board.reader, '2027-02-01T00:00:00.000Z').text)

function bring(from: MemoryBoard | object, into: MemoryBoard) {
  const report = emptyReport()
  const data = from instanceof MemoryBoard ? jsonOf(from) : from
  into.run((draft) => mergeCopy(draft, readExport('export.json', data), report), { by: 'import' })
  return report
}

const text = fc.string({ unit: 'binary', maxLength: 20 })
const plan = fc.record({
  title: text,
  notes: text,
  comment: text,
  column: fc.constantFrom('done', 'done', 'done', 'discarded', 'review', 'orchard'),
  isDeleted: fc.boolean(),
  private: fc.boolean(),
  future: fc.jsonValue({ maxDepth: 2 }),
})

test('an export imports back without loss: archive, deleted cards, columns and unknown fields included', () => {
  let archived = 0
  const property = fc.property(fc.array(plan, { minLength: 55, maxLength: 85 }), (plans) => {
    const source = new MemoryBoard()
    source.run((draft) => {
      addColumn(draft, { name: 'Orchard', kind: 'custom', at: 2 })
      Object.assign(draft.board, { name: 'Garden', future: plans[0].future })
      Object.assign(draft.board.columns[0], { wipLimit: 3, future: 1 })
      draft.board.settings.strict = true
      for (const { title, comment, isDeleted, ...fields } of plans) {
        const previous = draft.board.cards.at(-1)
        const card = draft.insert({ ...fields, title: `A${title}`, deletedAt: isDeleted ? draft.now : null })
        if (previous) card.links.push({ type: 'depends-on', id: previous.id, num: previous.num })
        addComment(draft, card, comment)
        appendNote(draft, card, `B${comment}`)
      }
    })
    archived += source.shards.size
    const target = new MemoryBoard()
    expect(bring(source, target)).toMatchObject({ skipped: [], renumbered: [], unresolved: [] })
    expect(jsonOf(target)).toEqual(jsonOf(source))
    expect(bring(source, target)).toMatchObject({ imported: 0, updated: 0, unchanged: plans.length })
  })
  fc.assert(property, { seed: 5, numRuns: 15 })
  expect(archived).toBeGreaterThan(0)
})

test('in a board that has cards, taken numbers and ids are replaced, and links follow', () => {
  const source = new MemoryBoard()
  source.run((draft) => addColumn(draft, { name: 'Orchard', kind: 'custom' }))
  source.add('Dig', { column: 'orchard' })
  source.add('Plant', { after: ['1'] })
  const target = new MemoryBoard()
  target.add('Mine')
  expect(bring(source, target).renumbered).toMatchObject([{ from: 1, to: 3 }])
  expect([1, 2, 3].map((num) => target.card(num).title)).toEqual(['Mine', 'Plant', 'Dig'])
  expect(target.card(2).links).toEqual([{ type: 'depends-on', id: target.card(3).id, num: 3 }])
  expect(target.card(3).column).toBe('orchard')
  expect(bring(source, target)).toMatchObject({ imported: 0, updated: 0 })
})

test('later exports update what was not edited here, and an older one undoes nothing', () => {
  const source = new MemoryBoard()
  source.add('Dig')
  const target = new MemoryBoard()
  bring(source, target)
  target.time += 30_000
  target.edit(1, (_, card) => Object.assign(card, { title: 'Mine' }))
  source.edit(1, (_, card) => Object.assign(card, { title: 'Theirs', origin: 'Clay' }))
  source.move(1, 'review')
  const older = jsonOf(source)
  expect(bring(source, target)).toMatchObject({ updated: 1, kept: [{ fields: ['title'] }] })
  source.move(1, 'done')
  bring(source, target)
  bring(older, target)
  expect(target.card(1)).toMatchObject({ title: 'Mine', origin: 'Clay', column: 'done', doneAt: source.card(1).doneAt })
})
