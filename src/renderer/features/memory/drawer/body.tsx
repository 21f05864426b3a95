import { createContext, type ReactElement, type ReactNode, use, useMemo } from 'react'
import type { MemoryDetail } from '../../../../core/memory/model.ts'
import { useMessages } from '../../../i18n/language.ts'
import { useHost } from '../../../stores/host.ts'
import { Markdown, OwnLinks } from '../../card/markdown.tsx'
import { openMemory } from '../state.ts'
import { beginNewMemory } from './drafts.ts'
import styles from './drawer.module.css'
import { drawerMessages } from './messages.ts'

const PREFIX = '#memory-link-'
const PUNCTUATION = /[!-/:-@[-`{-~]/g

const Shown = createContext<MemoryDetail | null>(null)

/** Writes each link that the service found as a Markdown link to its place in the list. */
function withLinks({ body, links }: MemoryDetail): string {
  const parts = links.map(({ start, label }, place) => {
    const before = body.slice(links[place - 1]?.end ?? 0, start).replace(/(?<!\\)!$/, '\\!')
    return `${before}[${label.replace(PUNCTUATION, '\\$&')}](${PREFIX}${place})`
  })
  return parts.join('') + body.slice(links.at(-1)?.end ?? 0)
}

function MemoryLink({ href, children }: { href: string; children: ReactNode }): ReactElement {
  const t = useMessages(drawerMessages)
  const { anonymous } = useHost()
  const detail = use(Shown)
  const link = href.startsWith(PREFIX) ? detail?.links[Number(href.slice(PREFIX.length))] : undefined
  if (!detail || !link || (anonymous && !link.target)) return <span>{children}</span>
  const { target, name } = link
  return (
    <button
      type="button"
      className={target ? styles.link : styles.dangling}
      title={target ? undefined : t.createNamed(name)}
      onClick={() => (target ? openMemory(target) : beginNewMemory(detail.star.project, name))}
    >
      {children}
    </button>
  )
}

export function Body({ detail }: { detail: MemoryDetail }): ReactElement {
  const text = useMemo(() => withLinks(detail), [detail])
  return (
    <Shown value={detail}>
      <OwnLinks value={MemoryLink}>
        <Markdown text={text} />
      </OwnLinks>
    </Shown>
  )
}
