import { spawn } from 'node:child_process'
import path from 'node:path'

const PORT = 8787
/** Where a client finds the model. Each namespace has its own loopback, so runs never compete for the port. */
export const MODEL_URL = `http://127.0.0.1:${PORT}`

const RELAY = path.join(import.meta.dirname, 'relay.mjs')
const NEEDS = 'Real clients run only without a network: that needs Linux, user namespaces, util-linux and iproute2.'

/** Makes a network namespace that has only loopback, with MODEL_URL leading to the socket. */
export async function isolatedNetwork(modelSocket: string, env: Record<string, string>) {
  const script = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"'
  const relayCommand = [process.execPath, RELAY, String(PORT), modelSocket]
  const relay = spawn('unshare', ['--map-root-user', '--net', 'sh', '-c', script, 'sh', ...relayCommand], { env })
  await new Promise((resolve, reject) => {
    let complaint = ''
    relay.stderr.on('data', (text) => (complaint += text))
    relay.stdout.once('data', resolve)
    relay.once('error', (error) => reject(new Error(`${NEEDS} ${error.message}`)))
    relay.once('close', () => reject(new Error(`${NEEDS} ${complaint}`)))
  })
  return {
    /** Arguments for `nsenter`, which then becomes the command that follows them. */
    enter: ['--target', String(relay.pid), '--user', '--net', '--preserve-credentials', '--'],
    close: () => relay.stdin.end(),
  }
}
