import { afterAll } from 'vitest'
import { Scratch } from './scratch.ts'

// Code that runs inside the test process gets a scratch HOME and a clean environment too.
const scratch = new Scratch()
for (const name of Object.keys(process.env)) if (!name.startsWith('VITEST')) delete process.env[name]
Object.assign(process.env, scratch.env)
afterAll(() => Scratch.removeAll())
