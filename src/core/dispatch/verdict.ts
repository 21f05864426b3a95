import { counted, oneLine, shorten } from '../text.ts'
import type { CheckResult, Ending, Job } from './model.ts'
import { bulleted } from './prompt.ts'

const LONGEST_ACCOUNT = 8_000
const NAMED_DENIALS = 10

/** As a Markdown code block that no output can break out of. */
export const quoted = (output: string): string =>
  output.trim() ? `\n\n${output.trimEnd().replace(/^/gm, '    ')}` : ''

const denialsOf = (denied: string[]): string =>
  denied.length === 0
    ? ''
    : `\n\nThese calls were denied:\n${bulleted([...new Set(denied)].slice(0, NAMED_DENIALS).map((call) => shorten(oneLine(call), 200)))}`

type Account = NonNullable<Job['finished']>

export const unchanged = ({ message, denied }: Account): Ending => ({
  reason: denied.length > 0 ? 'denied' : 'no-change',
  text: `The agent changed nothing.${quoted(shorten(message, LONGEST_ACCOUNT))}${denialsOf(denied)}`,
})

function failureOf({ command, exitCode, output }: CheckResult): string {
  return `The check \`${command}\` ${exitCode === null ? 'did not finish' : `failed with status ${exitCode}`}.${quoted(output)}`
}

/** Judges an attempt that changed something. A pass's text is the card's write-up. */
export function verdictOn({ message, denied }: Account, results: CheckResult[], branch: string): Ending {
  const failed = results.filter(({ passed }) => !passed)
  if (failed.length > 0)
    return { reason: 'checks-failed', text: failed.map(failureOf).join('\n\n') + denialsOf(denied) }
  if (results.length === 0 && denied.length > 0) {
    return {
      reason: 'denied',
      text: `No check shows that the work is whole without its denied calls.${denialsOf(denied)}`,
    }
  }
  const proof =
    results.length === 0
      ? 'No checks were set, so nothing has verified the work.'
      : `It passed ${counted(results.length, 'check')}: ${results.map(({ command }) => `\`${command}\``).join(', ')}.`
  const account = shorten(message.trim(), LONGEST_ACCOUNT)
  return { reason: 'passed', text: `${account}\n\nOn the branch \`${branch}\`. ${proof}${denialsOf(denied)}`.trim() }
}
