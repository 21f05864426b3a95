import { type ReactElement, useEffect, useLayoutEffect, useRef, useState } from 'react'
import type { Run } from '../../../core/dispatch/model.ts'
import { describeProblem, type ProblemData } from '../../../core/problem.ts'
import { call } from '../../client/call.ts'
import { useMessages } from '../../i18n/language.ts'
import { ProblemNote } from '../../ui/problem-note.tsx'
import styles from './detail.module.css'
import { messages } from './messages.ts'

const POLL_MS = 1_000
/** Only the end is kept, which bounds both the memory and the cost of laying it out. */
const KEPT_CHARACTERS = 100_000
const NEAR_END_PX = 24

interface Tail {
  text: string
  isCut: boolean
  problem?: ProblemData
}

function useTail({ cardId, id }: Run): Tail {
  const [tail, setTail] = useState<Tail>({ text: '', isCut: false })
  useEffect(() => {
    let wanted = true
    async function follow(): Promise<void> {
      let [offset, text, isCut] = [0, '', false]
      while (wanted) {
        const page = await call('dispatch.log', { card: cardId, run: id, offset }).catch(describeProblem)
        if (!wanted) return
        if ('code' in page) setTail({ text, isCut, problem: page })
        else {
          isCut ||= text.length + page.text.length > KEPT_CHARACTERS
          text = (text + page.text).slice(-KEPT_CHARACTERS)
          offset = page.next
          // A long backlog is drawn once, when it has been read.
          if (page.more && page.text.length > KEPT_CHARACTERS / 10) continue
          setTail({ text, isCut })
          if (!page.more) return
        }
        await new Promise((resolve) => setTimeout(resolve, POLL_MS))
      }
    }
    void follow()
    return () => {
      wanted = false
    }
  }, [cardId, id])
  return tail
}

/** Follows the end, unless the person has scrolled away from it. */
export function RunLog({ run }: { run: Run }): ReactElement {
  const t = useMessages(messages)
  const { text, isCut, problem } = useTail(run)
  const box = useRef<HTMLDivElement>(null)
  const isAtEnd = useRef(true)
  useLayoutEffect(() => {
    if (text && isAtEnd.current) box.current?.scrollTo({ top: box.current.scrollHeight })
  }, [text])
  return (
    <div
      ref={box}
      className={styles.log}
      role="log"
      aria-label={t.log}
      aria-live="off"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        isAtEnd.current = scrollHeight - scrollTop - clientHeight < NEAR_END_PX
      }}
    >
      {(isCut || !text) && <p className={styles.quiet}>{isCut ? t.logCut : t.noOutput}</p>}
      <pre>{text}</pre>
      {problem && <ProblemNote problem={problem} />}
    </div>
  )
}
