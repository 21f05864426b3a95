import fs from 'node:fs'
import path from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { shellFacts } from '../../src/core/transcripts/shell.ts'
import { projectConversations } from '../../src/services/transcripts/conversations.ts'
import { memoryReads, usageOf } from '../../src/services/transcripts/ledger.ts'
import { LONGEST_LINE_BYTES } from '../../src/services/transcripts/lines.ts'
import { readTranscript } from '../../src/services/transcripts/reader.ts'
import { refreshIndex } from '../../src/services/transcripts/refresh.ts'
import { ClaudeLog, USAGE } from '../helpers/claude-log.ts'
import { REPOSITORY, Scratch } from '../helpers/scratch.ts'

function newLog() {
  const scratch = new Scratch()
  Object.assign(process.env, scratch.env, { CLAUDE_CONFIG_DIR: '', CODEX_HOME: '', GEMINI_CLI_HOME: '' })
  return new ClaudeLog(scratch.repository())
}

const ofKind = (records, kind) => records.filter((record) => record.kind === kind)
const promptsIn = ({ records }) => ofKind(records, 'prompt').map(({ text }) => text)
const outputOf = (usage) => usage.reduce((sum, { tokens }) => sum + tokens.output, 0)

describe('the reader', () => {
  test('gives the same records wherever the writing of the log was interrupted', () => {
    const log = newLog().prompt('添加总价').edit('a.js').commit('Total').reply('好了')
    log.tool('Read', { file_path: '/gone' }, 'No such file', { failed: true })
    const whole = fs.readFileSync(log.file)
    const expected = readTranscript('claude', log.file).records
    const cuts = fc.array(fc.nat(whole.length), { maxLength: 5 })
    const property = fc.property(cuts, (lengths) => {
      let cursor = readTranscript('claude', `${log.file}.absent`).cursor
      const records = [...lengths.sort((a, b) => a - b), whole.length].flatMap((length) => {
        fs.writeFileSync(log.file, whole.subarray(0, length))
        const reading = readTranscript('claude', log.file, cursor)
        cursor = JSON.parse(JSON.stringify(reading.cursor))
        return reading.records
      })
      expect(records).toEqual(expected)
    })
    fc.assert(property, { seed: 1, numRuns: 40 })
  })

  test('skips enormous, broken and oddly shaped lines, and reads on', () => {
    const log = newLog().prompt('first')
    fs.appendFileSync(log.file, `{"type":"user","x":"${'x'.repeat(LONGEST_LINE_BYTES + 10)}`)
    const early = readTranscript('claude', log.file)
    expect(early.cursor.offset).toBeGreaterThan(LONGEST_LINE_BYTES)
    fs.appendFileSync(log.file, '"}\n\0\0\n{"type":"user","mess\n[1]\nnull\n\n{"type":"novel","timestamp":"x"}\n')
    log.record('assistant', { message: { content: [null] } }).prompt(`long ${'y'.repeat(2_000_000)}`)
    log.prompt('last')

    const later = promptsIn(readTranscript('claude', log.file, early.cursor))
    expect([...promptsIn(early), ...later].map((text) => text.slice(0, 5))).toEqual(['first', 'long ', 'last'])
  })

  test('reads a log with a byte order mark and CRLF line ends as a clean one', () => {
    const log = newLog().prompt('one').edit('a.js')
    const { records } = readTranscript('claude', log.file)
    fs.writeFileSync(log.file, `\ufeff${fs.readFileSync(log.file, 'utf8').replaceAll('\n', '\r\n')}`)
    expect(readTranscript('claude', log.file).records).toEqual(records)
  })

  test('starts again when the log was cut or replaced', () => {
    const log = newLog().prompt('one').prompt('two')
    const { cursor } = readTranscript('claude', log.file)
    fs.writeFileSync(log.file, '')
    expect(promptsIn(readTranscript('claude', log.prompt('cut').file, cursor))).toEqual(['cut'])
    const replaced = readTranscript('claude', log.prompt('and').prompt('longer').file, cursor)
    expect([replaced.restarted, promptsIn(replaced)]).toEqual([true, ['cut', 'and', 'longer']])
  })

  test('takes for prompts only what a person said', () => {
    const log = newLog()
      .prompt('<command-name>/clear</command-name>')
      .prompt('Stop hook feedback', { isMeta: true })
      .prompt('<task-notification>done</task-notification>', { promptSource: 'system' })
      .prompt('Summary', { isCompactSummary: true })
      .prompt([{ type: 'text', text: '[Request interrupted by user]' }])
      .prompt([{ type: 'text', text: '<system-reminder>x</system-reminder>Look' }, { type: 'image' }])
      .prompt(
        '<command-message>ship</command-message><command-name>/ship</command-name><command-args>v2</command-args>',
      )
      .record('attachment', { attachment: { type: 'queued_command', commandMode: 'prompt', prompt: 'And this' } })
    expect(promptsIn(readTranscript('claude', log.file))).toEqual(['Look', '/ship v2', 'And this'])
  })

  test('reports answers, and the files that a search showed', () => {
    const log = newLog()
      .tool('AskUserQuestion', {}, 'ok', { outcome: { answers: { 'Which store?': 'SQLite' } } })
      .tool('Grep', { output_mode: 'content' }, 'a.md:1:x\na.md:2:y\ndocs/b.md:7:z')
      .tool('Grep', { output_mode: 'content', path: 'c.md' }, 'No matches found')
      .tool('Grep', { path: 'd.md' }, 'Found 1 file\nd.md')
    const { records } = readTranscript('claude', log.file)
    expect(ofKind(records, 'answer')).toMatchObject([{ question: 'Which store?', answer: 'SQLite' }])
    expect(ofKind(records, 'read').map(({ file }) => file)).toEqual([
      log.project.path('a.md'),
      log.project.path('docs/b.md'),
    ])
  })

  test.each([
    ['cat a.md "b c.md" | head -n 5', ['a.md', 'b c.md']],
    ["cd docs && sed -n '1,20p' x.md 2>/dev/null", ['docs/x.md']],
    ["sed -i 's/a/b/' x.md; cat a.md > b.md", []],
    ['cat > x.md <<EOF\ncat inner.md\nEOF', []],
    ['echo cat a.md', []],
  ])('knows which files %j shows', (command, files) => {
    expect(shellFacts(command, '', true)).toEqual(files.map((file) => ({ kind: 'read', file })))
  })
})

describe('the index', () => {
  test('counts a message once, at its final value, across lines, subagents, forks and refreshes', async () => {
    const log = newLog()
    const part = (target, output_tokens) =>
      target.say({ type: 'text', text: 'x' }, { id: 'msg_1', usage: { ...USAGE, output_tokens } })
    part(log, 1)
    await refreshIndex()
    part(log, 90)
    part(new ClaudeLog(log.project, { session: log.session, agent: 'a1' }), 1).reply('inner')
    const fork = log.fork().reply('own')
    await refreshIndex()

    const usage = usageOf([fork.session, log.session])
    expect(outputOf(usage.filter(({ session }) => session === log.session))).toBe(110)
    expect(outputOf(usage.filter(({ session }) => session === fork.session))).toBe(20)
  })

  test('reads only what is new', async () => {
    const log = newLog().prompt('x'.repeat(100_000))
    await refreshIndex()
    const { size } = fs.statSync(log.file)
    const totals = []
    log.reply('more')
    await refreshIndex((_, total) => totals.push(total))
    await refreshIndex((_, total) => totals.push(total))
    expect(totals).toEqual([fs.statSync(log.file).size - size])
  })

  test('keeps tokens and real reads, but no words, after the logs are deleted and its catalogue is damaged', async () => {
    const log = newLog().prompt('Remember the zebra')
    log
      .tool('Bash', { command: 'cat memory/notes.md' })
      .tool('Read', { file_path: '/memory/gone.md' }, 'No', { failed: true })
    const fork = log.fork()
    await refreshIndex()
    for (const { file } of [log, fork]) fs.rmSync(file)
    const folder = path.join(log.project.scratch.userFolder, 'transcripts')
    fs.truncateSync(path.join(folder, 'catalogue.json'), 40)

    expect(await projectConversations(log.project.root)).toEqual([])
    expect(memoryReads()).toMatchObject([{ file: log.project.path('memory/notes.md'), session: log.session }])
    expect(outputOf(usageOf([log.session]))).toBe(40)
    const ledger = path.join(folder, 'ledger', `${log.session}.jsonl`)
    expect(fs.readFileSync(ledger, 'utf8')).not.toContain('zebra')
    if (process.platform !== 'win32') expect(fs.statSync(ledger).mode & 0o077).toBe(0)
  })

  test("gives a project's conversations redacted, from wherever CLAUDE_CONFIG_DIR points", async () => {
    const log = newLog().prompt('Log in with DB_PASSWORD=swordfish').reply('Done.')
    const { scratch, root } = log.project
    log.cwd = scratch.repository('other').root
    log.prompt('Elsewhere')
    process.env.CLAUDE_CONFIG_DIR = path.join(scratch.home, 'moved')
    fs.renameSync(path.join(scratch.home, '.claude'), process.env.CLAUDE_CONFIG_DIR)

    expect((await projectConversations(root)).flatMap((conversation) => conversation.messages())).toMatchObject([
      { role: 'user', text: 'Log in with DB_PASSWORD=[redacted]' },
      { role: 'assistant', text: 'Done.' },
    ])
  })
})

const CAPTURES = path.join(REPOSITORY, '..', 'shared', 'data', 'agent-clients')
if (!fs.existsSync(CAPTURES)) console.warn(`${CAPTURES} is absent, so the captured logs are not checked.`)
else {
  test("the totals of a captured Claude Code session equal the client's own", async () => {
    newLog()
    process.env.CLAUDE_CONFIG_DIR = path.join(CAPTURES, 'claude', 'headless-full')
    const { logs } = await refreshIndex()
    const usage = usageOf(logs.map(({ session }) => session))
    const sum = (part) => usage.reduce((total, { tokens }) => total + tokens[part], 0)
    expect([usage.length, ...['input', 'output', 'cacheWrite', 'cacheRead'].map(sum)]).toEqual([
      16, 1600, 800, 3200, 48000,
    ])
    const records = logs.flatMap(({ file }) => readTranscript('claude', file).records)
    expect([ofKind(records, 'commit').length, ofKind(records, 'tool').filter(({ ok }) => !ok).length]).toEqual([1, 2])
  })
}
