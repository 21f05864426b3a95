import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { Project, Scratch } from '../../helpers/scratch.ts'

function worktreeOf(project: Project, name: string) {
  const root = path.join(project.scratch.home, name)
  project.git('worktree', 'add', '-q', '-b', name, root)
  return new Project(project.scratch, root)
}

test('a subfolder, a symlink and a worktree all resolve to the one board', () => {
  const scratch = new Scratch()
  const shop = scratch.project("my shop's 看板")
  shop.commit('Add source', { 'src/deep/a.ts': '' })
  const link = path.join(scratch.home, 'link')
  fs.symlinkSync(shop.path('src'), link, 'junction')
  const worktree = worktreeOf(shop, 'feature')
  for (const cwd of [shop.root, shop.path('src/deep'), link, worktree.root, worktree.path('src')]) {
    expect(shop.json(['where'], { cwd }).path).toBe(shop.boardFile)
    expect(shop.json(['init'], { cwd })).toMatchObject({ path: shop.boardFile, status: 'existing' })
  }
})

test('adds from two worktrees at once get distinct numbers, and name files alike', async () => {
  const shop = new Scratch().project()
  const trees = [worktreeOf(shop, 'one'), worktreeOf(shop, 'two')]
  await Promise.all([...trees, ...trees].map((tree) => tree.start(['add', 'Card']).finished))
  expect(shop.json(['list']).map(({ num }) => num)).toEqual([1, 2, 3, 4])
  for (const tree of trees) tree.json(['update', '1', '--add-linked-file', tree.path('src/new.ts')])
  expect(shop.json(['show', '1']).files).toEqual(['src/new.ts'])
})

test("outside a project a command fails, and never uses another project's board", () => {
  const scratch = new Scratch()
  const shop = scratch.project()
  for (const elsewhere of [
    scratch.folder('plain'),
    scratch.repository('other'),
    scratch.repository('shop/vendor/lib'),
  ]) {
    expect(elsewhere.pb(['add', 'Stray'])).toMatchObject({ status: 4, stderr: expect.stringContaining('pb init') })
    expect(fs.existsSync(elsewhere.path('.pulseboard'))).toBe(false)
  }
  expect(shop.pb(['add', 'Stray', '--board', 'mistyped']).status).toBe(4)
  expect(shop.json(['list'])).toEqual([])
})

test('--board takes the project, its folder or its file, anywhere on the line', () => {
  const scratch = new Scratch()
  const shop = scratch.project()
  const outside = scratch.folder('outside')
  outside.json(['--board', shop.root, 'add', 'One'])
  outside.json(['add', '--board', '../shop/.pulseboard', 'Two'])
  outside.json(['add', 'Three', `--board=${shop.boardFile}`])
  expect(shop.json(['list'])).toHaveLength(3)
})

test('board-new makes a folder with a board, and registers it', () => {
  const scratch = new Scratch()
  const { root } = scratch.folder('documents').json(['board-new', 'Conference talk', '--port', '7900'])
  expect(path.basename(root)).toBe('Conference-talk')
  const registry = JSON.parse(fs.readFileSync(path.join(scratch.userFolder, 'projects.json'), 'utf8'))
  expect(registry.projects).toEqual([{ root, port: 7900 }])
})

test('the per-user folder follows the platform when PULSEBOARD_HOME is not set', () => {
  const shop = new Scratch().repository()
  const env = { PULSEBOARD_HOME: undefined, NODE_ENV: 'test' }
  shop.json(['init'], { env })
  const { userFolder } = shop.json(['where'], { env })
  expect(userFolder.startsWith(shop.scratch.home)).toBe(true)
  expect(fs.readdirSync(userFolder)).toContain('recovery')
})
