// Runs inside a network namespace, and passes its loopback port to a Unix socket outside. Ends when stdin closes.
import net from 'node:net'
import { pipeline } from 'node:stream'

const [port, socketPath] = process.argv.slice(2)
net
  .createServer((client) => pipeline(client, net.connect(socketPath), client, () => {}))
  .listen(Number(port), '127.0.0.1', () => console.log('ready'))
process.stdin.on('end', () => process.exit()).resume()
