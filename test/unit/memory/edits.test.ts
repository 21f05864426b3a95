import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  type Fields,
  type Plan,
  planCreate,
  planEdit,
  planLink,
  planRename,
  planUnlink,
} from '../../../src/core/memory/edits.ts'
import { withoutEntries } from '../../../src/core/memory/memory-index.ts'
import { oneLine } from '../../../src/core/text.ts'
import { memoryText } from '../../helpers/memories.ts'
import { libraryOf } from './library.ts'

const written = ({ changes }: Plan) =>
  Object.fromEntries(
    changes
      .filter(({ before, after, movedTo }) => before !== after || movedTo)
      .map(({ project, file, after, movedTo }) => [`${project}/${movedTo ?? file}`, after]),
  )
function edit(text: string, fields: Fields, index = '') {
  const library = libraryOf({ 'p/a.md': text, 'p/MEMORY.md': index })
  return written(planEdit(library, library.notes[0], fields))
}

const QUIRKY =
  '\ufeff---\r\n# mine\r\nname: a\r\ndescription: Old  # why\r\npin: 0123\r\non: 2026-01-02\r\ntags: [x,y]\r\nmetadata:\r\n    type: user\r\n---\r\nOne\r\nTwo\nThree'

test('saving what was shown writes nothing', () => {
  const fields = { title: 'Mine', description: 'Old', type: 'user', body: 'One\nTwo\nThree' } as const
  expect(edit(QUIRKY, fields, '- [Mine](./a.md) - by hand\n')).toEqual({})
})

test('an edit changes only the bytes that it must', () => {
  expect(edit(QUIRKY, { description: 'New: 是', type: 'project', body: 'One\nAdded\nTwo\nThree' })).toEqual({
    'p/a.md': QUIRKY.replace('Old', '"New: 是"').replace('user', 'project').replace('One', 'One\r\nAdded'),
  })
})

test('the index follows a title, and a description only where it repeated it', () => {
  const fields = { title: 'New [1]', description: 'Fresh' }
  expect(edit(QUIRKY, fields, '* [Mine](./a.md) - by hand\r\n')['p/MEMORY.md']).toBe(
    '* [New \\[1\\]](./a.md) - by hand\r\n',
  )
  expect(edit(QUIRKY, fields, '- [Mine](a.md) — Old')['p/MEMORY.md']).toBe('- [New \\[1\\]](a.md) — Fresh')
  expect(edit(QUIRKY, fields, '# Index\r\n')['p/MEMORY.md']).toBe('# Index\r\n- [New \\[1\\]](a.md) — Fresh\r\n')
})

test('invalid YAML is edited in place, and gets no second block', () => {
  const text = '---\nname: a\ndescription: Rule: cents\n---\nBody\n'
  expect(edit(text, { type: 'user' })['p/a.md']).toBe(text.replace('---\nBody', 'metadata:\n  type: user\n---\nBody'))
  expect(edit(text, { description: 'Cents' })['p/a.md']).toBe(text.replace('Rule: cents', 'Cents'))
})

test('any description reads back as it was given, whatever the front matter was', () => {
  const texts = [
    QUIRKY,
    '',
    '\ufeffBody',
    '---\ndescription:\n---',
    '---\ndescription: |\n  a\n  b\nmetadata: {}\n---\nB',
    '---\n---\n',
  ]
  const property = fc.property(fc.constantFrom(...texts), fc.string().map(oneLine), (text, description) => {
    const after = edit(text, { description, type: 'reference' })['p/a.md']
    expect(libraryOf({ 'p/a.md': after }).notes[0]).toMatchObject({
      description,
      type: 'reference',
      invalidYaml: false,
    })
  })
  fc.assert(property, { seed: 8, numRuns: 300 })
})

test('a rename repairs each link in its own style, and leaves code and namesakes alone', () => {
  const library = libraryOf({
    'p/old.md': memoryText('old', '', 'D'),
    'p/sub/b.md': '[[Old#Top|see]] `[[old]]` [x](../old.md#top)\r\n',
    'p/MEMORY.md': '- [Title](./old.md) — D\n',
    'q/old.md': '',
    'q/c.md': '[[old]] [far](../../p/memory/old.md)',
  })
  expect(written(planRename(library, library.notes[0], '新 名'))).toEqual({
    'p/新 名.md': memoryText('新 名', '', 'D'),
    'p/sub/b.md': '[[新 名#Top|see]] `[[old]]` [x](../新%20名.md#top)\r\n',
    'p/MEMORY.md': '- [Title](新%20名.md) — D\n',
    'q/c.md': '[[old]] [far](../../p/memory/新%20名.md)',
  })
})

test.each(['Text\n', 'Text', '\ufeffOne\r\nTwo\r\n', 'Text\n\n[[c]]\n', memoryText('a', 'Text')])(
  'linking and unlinking gives %j back',
  (text) => {
    const before = libraryOf({ 'p/a.md': text, 'p/b.md': '' })
    const linked = libraryOf({ ...written(planLink(before, before.notes[0], before.notes[1])), 'p/b.md': '' })
    expect(linked.links().edges).toMatchObject([{ target: 'p/b.md' }])
    expect(planLink(linked, linked.notes[0], linked.notes[1]).changes).toEqual([])
    expect(written(planUnlink(linked, linked.notes[0], 'p/b.md'))).toEqual({ 'p/a.md': text })
  },
)

test('unlinking keeps the words of a sentence, and a namesake elsewhere is linked by its path', () => {
  const library = libraryOf({ 'p/a.md': 'See [[b|this]] first.\n', 'p/b.md': '', 'q/b.md': '' })
  const [a, , other] = library.notes
  expect(written(planUnlink(library, a, 'p/b.md'))['p/a.md']).toBe('See this first.\n')
  expect(written(planLink(library, a, other))['p/a.md']).toContain('\n[b](../../q/memory/b.md)\n')
})

test("deleting keeps another memory's link on the same index line", () => {
  const library = libraryOf({
    'p/a.md': '',
    'p/b.md': '',
    'p/MEMORY.md': '\ufeff- [A](a.md) — x\n- [A](a.md), [B](b.md) — y\n',
  })
  expect(withoutEntries(library.indexOf('p'), library.notes[0])).toBe('\ufeff- [B](b.md) — y\n')
})

test.each(['../x', 'a/b', 'a\\b', '.hidden', 'MEMORY', 'nul', 'a]]', '字'.repeat(70), 'A'])(
  '%j cannot name a new memory',
  (name) => {
    expect(() => planCreate(libraryOf({ 'p/a.md': '' }), 'p', name, {})).toThrow(/cannot name|already/)
  },
)
