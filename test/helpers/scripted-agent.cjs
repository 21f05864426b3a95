// Stands in for a coding agent. A card's notes hold `PLAY [[act, ...], ...]`: one list of acts for each start, of which
// the last repeats. Every start is written to the journal, with the prompt and the environment.
const { spawn, spawnSync } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')

const { JOURNAL, PB, BOARD_FILE, PULSEBOARD_CARD: card } = process.env
const prompt = fs.readFileSync(0, 'utf8')
const note = (entry) => fs.appendFileSync(path.join(JOURNAL, card), `${JSON.stringify({ at: Date.now(), ...entry })}\n`)
const earlier = fs.existsSync(path.join(JOURNAL, card)) ? fs.readFileSync(path.join(JOURNAL, card), 'utf8') : ''
const starts = earlier.split('\n').filter((line) => line.includes('"prompt"')).length
const plays = JSON.parse(/^PLAY (.*)$/m.exec(prompt)?.[1] ?? '[[["write"]]]')
const isLiving = (pid) =>
  /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout?.trim() ?? '')
const rivals = (earlier.match(/(?<="pid":)\d+/g) ?? []).filter(isLiving)
note({ pid: process.pid, rivals, prompt, env: process.env, cwd: process.cwd(), args: process.argv.slice(2) })

// Even what a failing test leaves behind ends by itself.
const STUBBORN = "process.on('SIGTERM', () => {}); setTimeout(() => {}, 300000)"
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms))

function fork(options) {
  const child = spawn(process.execPath, ['-e', STUBBORN], { stdio: 'inherit', ...options })
  child.unref()
  note({ pid: child.pid })
}

const ACTS = {
  write(file = `card-${card}.txt`, content = `${card}\n`) {
    fs.mkdirSync(path.dirname(file), { recursive: true })
    fs.writeFileSync(file, content)
  },
  say: (text) => console.log(typeof text === 'string' ? text : JSON.stringify(text)),
  exit: (status) => process.exit(status),
  crash: () => process.kill(process.pid, 'SIGKILL'),
  hang: () => sleep(300_000),
  sleep,
  /** Leaves a child in a session of its own, which ignores SIGTERM. */
  fork: () => fork({ detached: true }),
  forkBare: () => fork({ detached: true, env: {} }),
  async await(name) {
    for (let tries = 0; tries < 6_000 && !fs.existsSync(path.join(JOURNAL, name)); tries++) await sleep(50)
  },
  run(program, ...args) {
    const { status, stderr } = spawnSync(program, args, { encoding: 'utf8' })
    note({ status, stderr })
  },
  pb: (...args) => ACTS.run(process.execPath, PB, ...args),
  /** Edits the board file by hand, as a sandbox that grants the board's folder lets it. */
  forge(change) {
    const board = JSON.parse(fs.readFileSync(BOARD_FILE, 'utf8'))
    Object.assign(
      board.cards.find(({ num }) => num === Number(card)),
      change,
    )
    fs.writeFileSync(`${BOARD_FILE}.forged`, JSON.stringify(board))
    fs.renameSync(`${BOARD_FILE}.forged`, BOARD_FILE)
  },
}

void (async () => {
  for (const [name, ...args] of plays[Math.min(starts, plays.length - 1)]) await ACTS[name](...args)
  note({ finished: true })
})()
