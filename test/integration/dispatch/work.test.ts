import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { Dispatching } from '../../helpers/dispatching.ts'
import { Project, Scratch } from '../../helpers/scratch.ts'

const refusalOf = (bench: Dispatching, ...words: string[]) =>
  JSON.parse(bench.project.pb(['--json', 'dispatch', ...words]).stdout).error

test('a diamond runs through from bases that hold all earlier work, and is merged in order', () => {
  const bench = new Dispatching().scripted({
    setup: 'echo secret > .env',
    checks: ['test -f .env && touch coverage.out'],
  })
  const { project } = bench
  bench.add('购物车 total', [[['write'], ['say', 'Summed it up.']]])
  bench.add('Left', [[['write', 'wrong.txt']], [['write']]], '--after', '1', '--check', 'cat card-1.txt card-2.txt')
  bench.add('Right', undefined, '--after', '1')
  bench.add('Bottom', undefined, '--after', '2', '--after', '3', '--check', 'cat card-1.txt card-2.txt card-3.txt')
  bench.queue(1, 2, 3, 4)
  project.write('README.md', 'Unsaved thoughts\n')
  const before = project.git('rev-parse', 'HEAD')

  expect(bench.once().passed.toSorted()).toEqual([1, 2, 3, 4])
  expect([project.git('rev-parse', 'HEAD'), project.git('status', '--short')]).toEqual([before, 'M README.md'])
  expect(bench.starts(2)[1].prompt).toMatch(/failed with status 1[\s\S]*card-2.txt: No such file/)
  expect(bench.starts(4)).toHaveLength(1)
  expect(bench.card(1)).toMatchObject({
    column: 'review',
    claim: null,
    files: ['card-1.txt'],
    commits: [{ subject: '购物车 total (#1)' }],
  })
  expect(bench.card(1).writeup).toMatch(/^Summed it up.\n\nOn the branch `pb\/1-购物车-total-\w+`. It passed 1 check/)
  expect(bench.do('diff', 4).files).toEqual([{ path: 'card-4.txt', added: 1, removed: 0 }])
  expect(bench.do('checks', 4).map(({ passed }) => passed)).toEqual([true, true])
  expect(bench.do('log', 2).text).toMatch(/Attempt 1 of 3[\s\S]*No such file[\s\S]*Attempt 2 of 3[\s\S]*Passed/)

  expect(refusalOf(bench, 'merge', '4')).toMatchObject({ reason: 'merge-order', params: { cards: '#2, #3' } })
  const unsaved = path.join(bench.entry(3).worktree, 'mine.txt')
  fs.writeFileSync(unsaved, 'Not committed')
  for (const num of [1, 2, 3, 4]) bench.do('merge', num)
  expect(project.git('ls-files').split('\n')).toEqual([
    'README.md',
    ...[1, 2, 3, 4].map((num) => `card-${num}.txt`),
    'wrong.txt',
  ])
  expect(project.git('status', '--short')).toBe('M README.md')
  expect(bench.card(4).column).toBe('done')
  expect(bench.do('status').queue).toMatchObject([{ num: 3, state: 'closed' }])
  expect([bench.worktrees(), fs.existsSync(unsaved)]).toEqual([1, true])
  fs.rmSync(unsaved)
  bench.once()
  expect([bench.worktrees(), project.git('branch', '--format=%(refname:short)')]).toEqual([0, 'main'])
})

test('a conflict blocks the card after both sides, changes nothing in a merge, and can be sent back', () => {
  const bench = new Dispatching().scripted()
  const { project } = bench
  bench.add('Left', [[['write', 'cart.js', 'left\n']]])
  bench.add('Right', [[['write', 'cart.js', 'right\n']], [['write', 'other.js']], [['write', 'cart.js', 'both\n']]])
  bench.add('Bottom', undefined, '--after', '1', '--after', '2')
  bench.queue(1, 2, 3)
  expect(bench.once().blocked).toEqual([3])
  expect(bench.card(3).comments[0].text).toContain('#2 conflicts with main and #1 in cart.js')

  const before = project.git('rev-parse', 'HEAD')
  project.write('cart.js', 'mine\n')
  expect(refusalOf(bench, 'merge', '1')).toMatchObject({ reason: 'dirty-checkout', params: { files: 'cart.js' } })
  expect([project.git('rev-parse', 'HEAD'), fs.readFileSync(project.path('cart.js'), 'utf8')]).toEqual([
    before,
    'mine\n',
  ])
  fs.rmSync(project.path('cart.js'))
  const { commit } = bench.do('merge', 1)
  expect(refusalOf(bench, 'merge', '2')).toMatchObject({ reason: 'merge-conflict', params: { files: 'cart.js' } })
  expect([project.git('rev-parse', 'HEAD'), project.git('status', '--short'), bench.card(2).column]).toEqual([
    commit,
    '',
    'review',
  ])

  bench.do('back', 2, 'Keep both')
  expect(bench.once().passed).toEqual([2])
  expect(bench.starts(2)[1].prompt).toMatch(/person: Keep both[\s\S]*merge conflicts.*\n\n- cart.js/)
  expect(bench.starts(2)[2].prompt).toContain('Conflict markers are left in cart.js')
  bench.do('merge', 2)
  bench.queue(3)
  expect(bench.once().passed).toEqual([3])
  expect(fs.readFileSync(project.path('cart.js'), 'utf8')).toBe('both\n')
})

test('chains can wait for the merge, and one made by hand is noticed', () => {
  const bench = new Dispatching().scripted({ chains: 'merge' })
  bench.queue(bench.add('First'), bench.add('Second', undefined, '--after', '1', '--check', 'cat card-1.txt'))
  expect(bench.once()).toMatchObject({ passed: [1], queued: [{ num: 2, wait: 'prerequisite' }] })
  bench.project.git('merge', '-q', bench.entry(1).branch)
  expect(bench.once().passed).toEqual([2])
  expect([bench.card(1).column, bench.worktrees()]).toEqual(['done', 1])
})

test('it stops pulling while Review is full, and a squashed card makes room', () => {
  const bench = new Dispatching().scripted({ reviewCap: 1 })
  bench.queue(bench.add('Later'), bench.add('Urgent', undefined, '--priority', 'critical'))
  expect(bench.once()).toMatchObject({ passed: [2], hold: 'review-full' })
  bench.project.git('merge', '-q', '--squash', bench.entry(2).branch)
  bench.project.commit('Squashed')
  bench.project.json(['fly', '2', 'done'])
  expect(bench.once().passed).toEqual([1])
  expect(bench.entry(2)).toBeUndefined()
})

test('a card is blocked with the reason at the retry cap, and exit 0 proves nothing', () => {
  const bench = new Dispatching().imitate('claude').scripted({ retries: 1, setup: 'test $PULSEBOARD_CARD != 5' })
  const denied = {
    type: 'result',
    is_error: false,
    permission_denials: [{ tool_name: 'Bash', tool_input: { command: 'npm i' } }],
  }
  bench.queue(
    bench.add('Fails', undefined, '--check', 'echo 2 is not 3; exit 7'),
    bench.add('Idle', [[['say', 'Done!']]]),
    bench.add('Dies', [[['crash']]]),
  )
  bench.queue(bench.add('Denied', [[['write'], ['say', denied]]]), '--client', 'claude')
  bench.queue(bench.add('No set-up'))
  const runs = bench.once().runs.toSorted((a, b) => a.num - b.num)
  expect(runs.map(({ ending }) => ending.reason)).toEqual([
    'checks-failed',
    'no-change',
    'agent-failed',
    'denied',
    'setup-failed',
  ])
  expect([1, 2, 3, 4, 5].map((num) => bench.starts(num).length)).toEqual([2, 2, 2, 2, 0])
  expect(bench.card(1)).toMatchObject({
    column: 'blocked',
    comments: [{ text: expect.stringMatching(/status 7[\s\S]*2 is not 3/) }],
  })
  expect([bench.worktrees(), bench.do('diff', 1).files.length]).toEqual([0, 1])
})

test('a board in a subfolder is worked on in that folder, from a branch that is not checked out', () => {
  const repository = new Scratch().repository()
  repository.commit('Add the app', { 'app/old.txt': 'old\n' })
  repository.git('branch', 'next')
  const app = new Project(repository.scratch, repository.path('app'))
  const elsewhere = repository.scratch.project('elsewhere')
  fs.cpSync(elsewhere.path('.pulseboard'), app.path('.pulseboard'), { recursive: true })
  const bench = new Dispatching(app).scripted({ branch: 'next' })
  bench.queue(bench.add('Replace', [[['run', 'git', 'mv', 'old.txt', 'new.txt']]], '--check', 'cat new.txt'))
  expect(bench.once().passed).toEqual([1])
  expect(bench.do('merge', 1).target).toBe('next')
  expect(repository.git('ls-tree', '-r', '--name-only', 'next').split('\n')).toEqual(['README.md', 'app/new.txt'])
  expect([repository.git('status', '--short'), fs.existsSync(app.path('old.txt'))]).toEqual(['', true])
})
