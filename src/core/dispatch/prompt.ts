import type { Brief, DispatchSettings } from './model.ts'

export const checksFor = (brief: Brief, settings: DispatchSettings): string[] => [
  ...new Set([...brief.checks, ...settings.checks]),
]

export const bulleted = (items: string[]): string => items.map((item) => `- ${item}`).join('\n')

const section = (heading: string, body: string): string => (body.trim() ? `## ${heading}\n\n${body.trim()}` : '')

const howToWork = (num: number): string =>
  bulleted([
    'Nobody is watching, so do not ask questions. Make the change in the current folder, a git worktree of your own.',
    'Do not commit, switch branches or push: your changes are committed for you.',
    'Do not move the card or change its text. The checks decide where it goes, so never weaken them or their tests.',
    `If pb is installed, you can tick a subtask (pb subtask done ${num} 1) or leave a comment (pb comment ${num} "TEXT").`,
    'End with a short account of what you changed and why. It becomes the write-up that the reviewer reads.',
  ])

export interface Setback {
  feedback?: string
  conflicts?: string[]
}

/** Built from the approved brief and the dispatcher's own findings. Nothing is read from the board. */
export function promptFor(num: number, brief: Brief, settings: DispatchSettings, setback: Setback = {}): string {
  const subtasks = brief.subtasks.map(({ label, text, done }) => `[${done ? 'x' : ' '}] ${label} ${text}`)
  const sections = [
    `# Card #${num}: ${brief.title}`,
    section('Why', brief.origin),
    section('Notes', brief.notes),
    section('Subtasks', bulleted(subtasks)),
    section('Acceptance criteria', bulleted(brief.criteria)),
    section('Comments, oldest first', bulleted(brief.comments.map(({ author, text }) => `${author}: ${text}`))),
    section('Checks that must pass when you have finished', bulleted(checksFor(brief, settings))),
    section('How to work', howToWork(num)),
    section('Resolve the merge conflicts that are marked in these files', bulleted(setback.conflicts ?? [])),
    section('The last attempt failed, and what it changed is still in the folder', setback.feedback ?? ''),
  ]
  return `${sections.filter(Boolean).join('\n\n')}\n`
}
