import type { ReactElement } from 'react'
import { transport } from '../../client/transport.ts'
import { useMessages } from '../../i18n/language.ts'
import { Note } from '../../ui/problem-note.tsx'
import styles from './approval.module.css'
import { messages } from './messages.ts'

/** What a model or a shell would read, but a person would not see, or would see in another order. */
const UNSEEN = /(?![\n\t]|\r\n|(?<=\p{Extended_Pictographic})\ufe0f)[\p{Cc}\p{Default_Ignorable_Code_Point}]/gu

export const spelledOut = (text: string): string =>
  text.replace(UNSEEN, (character) => `‹U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}›`)

export const ExactText = ({ text }: { text: string }): ReactElement => (
  <pre className={styles.exact}>{spelledOut(text)}</pre>
)

/** The server refuses approvals, since an agent can read its token. */
export const mayApprove = transport.desktop !== null

export function BrowserNote({ command }: { command: string }): ReactElement | null {
  const t = useMessages(messages)
  if (mayApprove) return null
  return (
    <Note title={t.inBrowser}>
      <code>{command}</code>
    </Note>
  )
}
