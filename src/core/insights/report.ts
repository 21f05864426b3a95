import type { CalendarEntry, EntryKind } from './calendar.ts'

type ReportWords = Record<EntryKind | 'bug' | 'improvement' | 'nothing', string>

const SECTIONS: EntryKind[] = ['shipped', 'due', 'open']

/** A title is plain text, and stays so wherever the report is pasted. */
const asText = (text: string): string => text.replace(/[\\`*_[\]<>&~|$]/g, '\\$&')
/** A write-up is Markdown already. It keeps that, but brings no HTML and loads no image. */
const withoutEmbeds = (text: string): string =>
  text.replace(/(?<!`)`[^`]+`(?!`)|\\.|<|!(?=\[)|`/g, (found) => (found.length > 1 ? found : `\\${found}`))

function lineOf(entry: CalendarEntry, words: ReportWords): string {
  const remark =
    entry.kind === 'due'
      ? entry.day
      : entry.kind === 'shipped' && entry.cycleKind !== 'initial' && words[entry.cycleKind]
  const summary = entry.summary && `: ${withoutEmbeds(entry.summary)}`
  return `- **#${entry.num}** ${asText(entry.title)}${remark ? ` (${remark})` : ''}${summary}`
}

/** Entries as a Markdown report. It is made to be shared, so private cards stay out. */
export function calendarReport(heading: string, entries: CalendarEntry[], words: ReportWords): string {
  const sections = SECTIONS.flatMap((kind) => {
    const lines = entries.filter((entry) => entry.kind === kind && !entry.private).map((entry) => lineOf(entry, words))
    return lines.length > 0 ? [`## ${words[kind]} (${lines.length})\n\n${lines.join('\n')}`] : []
  })
  return `${[`# ${asText(heading)}`, ...(sections.length > 0 ? sections : [words.nothing])].join('\n\n')}\n`
}
