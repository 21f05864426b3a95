import { existsSync, readFileSync } from 'node:fs'
import { Script } from 'node:vm'
import { asModuleFunction, CODE_CACHE_SUFFIX } from './code-cache.ts'

// The `pb` executable. It loads the bundle's chunks with the bytecode that the build left beside them, which saves a
// third of a command's own time. Under another Node than the build's, the source is compiled as usual.

const folder = import.meta.dirname
const hasCodeCache = existsSync(`${folder}/main.cjs${CODE_CACHE_SUFFIX}`)
const chunks = new Map<string, { exports: unknown }>()

function load(id: string): unknown {
  if (!id.startsWith('./')) return require(id)
  const known = chunks.get(id)
  if (known) return known.exports
  const chunk = { exports: {} }
  chunks.set(id, chunk)
  const filename = `${folder}/${id.slice('./'.length)}`
  const cachedData = hasCodeCache ? readFileSync(filename + CODE_CACHE_SUFFIX) : undefined
  const script = new Script(asModuleFunction(readFileSync(filename, 'utf8')), { filename, cachedData })
  script.runInThisContext()(chunk.exports, load, chunk, filename, folder)
  return chunk.exports
}

load(/^hook (?:claude|codex|gemini)$/.test(process.argv.slice(2).join(' ')) ? './hook-main.cjs' : './main.cjs')
