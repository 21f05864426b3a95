import { describe, expect, test } from 'vitest'
import { withCommunities } from '../../../src/core/memory/communities.ts'
import { nearDuplicates } from '../../../src/core/memory/duplicates.ts'
import { idsOfPath } from '../../../src/core/memory/paths.ts'
import { searchNotes } from '../../../src/core/memory/search.ts'
import { starsOf } from '../../../src/core/memory/stars.ts'
import { shellFacts } from '../../../src/core/transcripts/shell.ts'
import { memoryText } from '../../helpers/memories.ts'
import { libraryOf } from './library.ts'

const TARGETS = {
  'shop/tax.md': memoryText('tax-rules'),
  'shop/deep/数据 迁移.md': '正文',
  'shop/C# style.md': '',
  'blog/only-there.md': '',
  'blog/tax.md': memoryText('tax-rules'),
}
function linksFrom(body: string) {
  const { edges, dangling } = libraryOf({ 'shop/a.md': memoryText('a', body), ...TARGETS }).links()
  return [...edges.map(({ target }) => target), ...dangling.map(({ name }) => `?${name}`)]
}

describe('links', () => {
  test.each([
    '[[tax-rules]]',
    '[[ TAX-Rules ]]',
    '[[tax]]',
    '[[tax.md]]',
    '[[tax-rules|the rules]]',
    '| [[tax\\|rules]] |',
    '[[tax#Rounding]]',
    '[rules](./tax.md#rounding "Title")',
    '[`rules`](/Users/x/.claude/projects/shop/memory/tax.md)',
    'A lone ` tick\n\n[[tax]] and `code`',
    '- item\n\n    [[tax]]',
  ])('%j reaches the memory in its own project', (body) => expect(linksFrom(body)).toEqual(['shop/tax.md']))

  test.each(['[[数据 迁移]]', '[[deep/数据 迁移]]', '[x](deep/数据%20迁移.md)', '[x](<deep/数据 迁移.md>)'])(
    '%j reaches a subfolder',
    (body) => expect(linksFrom(body)).toEqual(['shop/deep/数据 迁移.md']),
  )

  test.each([
    '`[[tax]]`',
    '`` a ` [[tax]] ``',
    '```sh\nif [[ -f x ]]; then :; fi\n```',
    '- step\n  ~~~\n  [[tax]]\n  ~~~',
    '````\n```\n[[tax]]\n```\n````',
    'Code:\n\n    [[tax]]',
    '<!-- [[tax]] -->',
    '\\[[tax]] [[a]] [[#Top]] [[MEMORY]]',
    '[site](https://example.com/tax.md) [readme](../../../README.md)',
  ])('%j is no link', (body) => expect(linksFrom(body)).toEqual([]))

  test('a name that only another project has crosses over, and an unknown one dangles once', () => {
    expect(linksFrom('[[only-there]] [[C# style]] [[Later]] [[later.md]]')).toEqual([
      'blog/only-there.md',
      'shop/C# style.md',
      '?Later',
    ])
  })
})

describe('front matter', () => {
  const clean =
    '---\nname: 0123\ndescription: "Rule: cents"\nmetadata:\n  type: feedback\n---\n```\n# no\n```\n# Money\n[[b]]\n'
  test.each([
    ['a clean file', clean, false],
    ['CRLF and a byte order mark', `\ufeff${clean.replaceAll('\n', '\r\n')}`, false],
    ['carriage returns alone', clean.replaceAll('\n', '\r'), false],
    ['a type at the top', clean.replace('metadata:\n  type: feedback', 'Type: Feedback # mine'), false],
    ['a flow map', clean.replace('\n  type: feedback', ' { type: feedback }'), false],
    ['a folded text', clean.replace('"Rule: cents"', '>\n  Rule:\n  cents'), false],
    ['an unquoted colon', clean.replaceAll('"', ''), true],
  ])('is read from %s', (_, text, invalidYaml) => {
    const [note] = libraryOf({ 'shop/a.md': text }).notes
    expect(note).toMatchObject({
      name: '0123',
      description: 'Rule: cents',
      type: 'feedback',
      heading: 'Money',
      invalidYaml,
    })
    expect(note.links).toHaveLength(1)
  })
})

describe('the cut of MEMORY.md', () => {
  const indexOf = (text: string) => libraryOf({ 'shop/MEMORY.md': text }).indexOf('shop')
  test.each([
    [199, null],
    [200, null],
    [201, 201],
  ])('%i lines are cut at %s', (lines, cutAt) => expect(indexOf('- a\r\n'.repeat(lines)).cutAt).toBe(cutAt))

  test.each(['a', '字'])('counts characters and not bytes: %s', (character) => {
    expect(indexOf(`${character.repeat(499)}\n`.repeat(60))).toMatchObject({ cutAt: 51, cutBy: 'characters' })
  })

  test('leaves out front matter and comments', () => {
    expect(indexOf(`---\na: b\n---\n<!-- x\n\ny -->\n${'- a\n'.repeat(201)}`)).toMatchObject({
      cutAt: 207,
      cutBy: 'lines',
    })
  })
})

test('a path is understood from any system and any Claude folder', () => {
  expect(idsOfPath('D:\\cfg\\projects\\D--shop\\memory\\sub\\a b.md')).toEqual(['D--shop/sub/a b.md'])
})

test.each([
  ['cd /p/memory && head -n 5 a.md', 'x', ['/p/memory/a.md']],
  ['grep -n cents /p/memory/a.md', '3:cents', ['/p/memory/a.md']],
  ['grep -r cents /p/memory', '/p/memory/b.md:cents', ['/p/memory/b.md']],
  ['grep -rl cents /p/memory', '/p/memory/b.md', []],
  ['cat > /p/memory/a.md', '', []],
  ['ls /p/memory/a.md', '/p/memory/a.md', []],
])('the command %j shows these files', (command, output, files) => {
  expect(shellFacts(command, output, true).map(({ file }) => file)).toEqual(files)
})

test('communities follow the links, are the same each time, and each has a spanning tree', () => {
  const ring = (letter: string, size: number) =>
    Array.from({ length: size }, (_, index) => [
      `p/${letter}${index}.md`,
      `[[${letter}0]] [[${letter}${(index + 1) % size}]]`,
    ])
  const find = () => {
    const library = libraryOf(Object.fromEntries([...ring('a', 4), ...ring('b', 5), ...ring('c', 2)]))
    const { edges } = library.links()
    return withCommunities(starsOf(library, edges, new Map()), edges)
  }
  expect(find().stars.map(({ community }) => community)).toEqual([1, 1, 1, 1, 0, 0, 0, 0, 0, null, null])
  expect(find().communities.map(({ hub, tree }) => [hub, tree.length])).toEqual([
    ['p/b0.md', 4],
    ['p/a0.md', 3],
  ])
  expect(find()).toEqual(find())
})

test('search reads bodies, and near-duplicates are found in either language', () => {
  const english = 'Send every mail through the job queue and never during a request, since the provider is slow'
  const chinese = '提交之前一定要先跑一遍完整的测试，然后再推送到远程仓库'
  const library = libraryOf({
    'p/a.md': english,
    'p/b.md': `${english} today`,
    'p/queue.md': 'Unrelated words',
    'p/c.md': chinese,
    'p/d.md': `${chinese}里`,
  })
  expect(searchNotes(library, 'QUEU', 5).map(({ note }) => note.name)).toEqual(['queue', 'a', 'b'])
  expect(searchNotes(library, '测试 推送', 1)[0].excerpt).toContain('测试')
  expect(
    nearDuplicates(library.notes)
      .map(({ first, second }) => first.name + second.name)
      .sort(),
  ).toEqual(['ab', 'cd'])
})
