// Preloaded into a real `pb` process, to make one of its file operations fail, stall or die as PB_FAULT describes.
const fs = require('node:fs')

const { calls, path = '', skip = 0, times = Infinity, action, signal } = JSON.parse(process.env.PB_FAULT)
const real = { ...fs }
let seen = 0

function misbehave(call, args) {
  if (action === 'kill') {
    if (call === 'writeFileSync') real.writeFileSync(args[0], args[1].slice(0, args[1].length / 2))
    process.kill(process.pid, 'SIGKILL')
  } else if (action === 'stall') {
    real.writeFileSync(signal, '')
    while (real.existsSync(signal)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10)
  } else throw Object.assign(new Error(`${action}: injected`), { code: action })
}

let depth = 0
for (const call of calls) {
  fs[call] = (...args) => {
    try {
      const isRead = call === 'openSync' && (args[1] ?? 'r') === 'r'
      const isChosen = depth++ === 0 && !isRead && String(args[0]).includes(path)
      if (isChosen && seen++ >= skip && seen <= skip + times) misbehave(call, args)
      return real[call](...args)
    } finally {
      depth--
    }
  }
}
