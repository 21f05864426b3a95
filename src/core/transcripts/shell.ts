import type { Fact } from './records.ts'

/** Enough of a command to recognise it. Longer ones carry a script or a file's contents. */
export const COMMAND_LIMIT = 2000

const PRINTS_A_FILE = /\b(?:cat|head|tail|less|more|bat|nl|sed|Get-Content)\s/
const PRINTERS = new Set(['cat', 'head', 'tail', 'less', 'more', 'bat', 'nl', 'sed', 'Get-Content'])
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

function printedBy(program: string, words: string[]): string[] {
  if (!PRINTERS.has(program) || words.some((word) => /^1?>/.test(word))) return []
  if (program === 'sed' && words.some((word) => /^(?:-[a-zA-Z]*i|--in-place)/.test(word))) return []
  const operands = words.filter((word) => !/^(?:[-<]|2>|\+?\d+$|\/dev\/|$)/.test(word))
  return program === 'sed' ? operands.slice(1) : operands
}

/** The files whose contents a command shows, as it spells them after any `cd`. */
function filesShown(command: string): string[] {
  if (!PRINTS_A_FILE.test(command)) return []
  let folder = ''
  const inFolder = (file: string): string => (folder === '' || ROOTED.test(file) ? file : `${folder}/${file}`)
  const [beforeHereDocument = ''] = command.split(/(?<=<<)/, 1)
  return simpleCommands(beforeHereDocument).flatMap(([program = '', ...words]) => {
    if (program === 'cd' && words[0]) folder = inFolder(words[0])
    return printedBy(program, words).map(inFolder)
  })
}

export const mayCommit = (command: string): boolean =>
  command.includes('git') && /\b(?:commit|cherry-pick|revert)\b/.test(command)

const COMMIT_SUMMARY = /^(?:Output: )?\[[^\]\n]{1,300} ([0-9a-f]{7,64})\] (.*)$/gm

/** A commit counts even if the command failed, as `git commit && git push` does when only the push is refused. */
export function shellFacts(command: string, output: string, ok: boolean): Fact[] {
  const facts: Fact[] = ok ? filesShown(command).map((file) => ({ kind: 'read', file })) : []
  if (command.length < COMMAND_LIMIT && !mayCommit(command)) return facts
  for (const [, sha = '', subject = ''] of output.matchAll(COMMIT_SUMMARY)) facts.push({ kind: 'commit', sha, subject })
  return facts
}
