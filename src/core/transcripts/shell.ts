import type { Fact } from './records.ts'

/** Enough of a command to recognise it. Longer ones carry a script or a file's contents. */
export const COMMAND_LIMIT = 2000

const PRINTS_A_FILE = /\b(?:cat|head|tail|less|more|bat|nl|sed|awk|tac|type|Get-Content|e?grep|rg)\s/
const PRINTERS = new Set([
  'cat',
  'head',
  'tail',
  'less',
  'more',
  'bat',
  'nl',
  'sed',
  'awk',
  'tac',
  'type',
  'Get-Content',
])
const SEARCHERS = new Set(['grep', 'egrep', 'rg'])
const SHOWS_NO_LINE = /^(?:-[a-zA-Z]*[lLcq]|--(?:files|count|quiet))/
const WORD = /&&|\|\||[;|\n]|(?:"[^"]*"|'[^']*'|\\ |[^\s;|&"'])+/g
const SEPARATORS = new Set(['&&', '||', ';', '|', '\n'])
const ROOTED = /^(?:[\\/~$]|[A-Za-z]:)/

export function simpleCommands(script: string): string[][] {
  const commands: string[][] = [[]]
  for (const word of script.match(WORD) ?? []) {
    if (SEPARATORS.has(word)) commands.push([])
    else commands.at(-1)?.push(word.replace(/"([^"]*)"|'([^']*)'|\\( )/g, '$1$2$3'))
  }
  return commands
}

/** A search of several files names the file before each line that it shows. */
export function filesNamedIn(output: string): string[] {
  const named = output.matchAll(/^((?:[A-Za-z]:)?[^:\n]{1,500}\.\w+):/gm)
  return [...new Set(Array.from(named, ([, file = '']) => file))].filter((file) => !/\.\w+-\d+-/.test(file))
}

/** Only for memories is it worth reading a search's output. */
export const searchesMemory = (command: string): boolean =>
  command.includes('memory') && /\b(?:e?grep|rg)\s/.test(command)

function printedBy(program: string, words: string[], found: string): string[] {
  if (words.some((word) => /^1?>/.test(word))) return []
  const operands = words.filter((word) => !/^(?:[-<]|2>|\+?\d+$|\/dev\/|$)/.test(word))
  if (SEARCHERS.has(program)) {
    if (found === '' || words.some((word) => SHOWS_NO_LINE.test(word))) return []
    const [, only = '', second] = operands
    if (/^[^*]+\.md$/.test(only) && !second) return [only]
    return only === '' && program !== 'rg' ? [] : filesNamedIn(found)
  }
  if (!PRINTERS.has(program)) return []
  if (program === 'sed' && words.some((word) => /^(?:-[a-zA-Z]*i|--in-place)/.test(word))) return []
  return program === 'sed' || program === 'awk' ? operands.slice(1) : operands
}

/** The files whose contents a command shows, as it spells them after any `cd`. */
function filesShown(command: string, output: string): string[] {
  if (!PRINTS_A_FILE.test(command)) return []
  const found = searchesMemory(command)
    ? output.replace(/^(?:\(Bash completed with no output\)|No matches found)$/, '')
    : ''
  let folder = ''
  const inFolder = (file: string): string => (folder === '' || ROOTED.test(file) ? file : `${folder}/${file}`)
  const [beforeHereDocument = ''] = command.split(/(?<=<<)/, 1)
  return simpleCommands(beforeHereDocument).flatMap(([program = '', ...words]) => {
    if (program === 'cd' && words[0]) folder = inFolder(words[0])
    return printedBy(program, words, found).map(inFolder)
  })
}

export const mayCommit = (command: string): boolean =>
  command.includes('git') && /\b(?:commit|cherry-pick|revert)\b/.test(command)

const COMMIT_SUMMARY = /^(?:Output: )?\[[^\]\n]{1,300} ([0-9a-f]{7,64})\] (.*)$/gm

/** A commit counts even if the command failed, as `git commit && git push` does when only the push is refused. */
export function shellFacts(command: string, output: string, ok: boolean): Fact[] {
  const facts: Fact[] = ok ? filesShown(command, output).map((file) => ({ kind: 'read', file })) : []
  if (command.length < COMMAND_LIMIT && !mayCommit(command)) return facts
  for (const [, sha = '', subject = ''] of output.matchAll(COMMIT_SUMMARY)) facts.push({ kind: 'commit', sha, subject })
  return facts
}
