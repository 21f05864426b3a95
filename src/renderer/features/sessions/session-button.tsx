import { MessagesSquare } from 'lucide-react'
import type { ReactElement } from 'react'
import { useMessages } from '../../i18n/language.ts'
import marks from '../memory/marks.module.css'
import { sessionMessages } from './messages.ts'
import { openSession } from './state.ts'

export function SessionButton({ id, title, remark }: { id: string; title: string; remark: string }): ReactElement {
  const t = useMessages(sessionMessages)
  return (
    <button type="button" className={marks.row} title={title} onClick={() => openSession(id)}>
      <MessagesSquare size={14} />
      <span className="truncate">{title || t.untitled}</span>
      <small>{remark}</small>
    </button>
  )
}
