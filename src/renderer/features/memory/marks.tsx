import type { ReactElement, ReactNode } from 'react'
import type { CardMention, Neighbour } from '../../../core/memory/model.ts'
import { useMessages } from '../../i18n/language.ts'
import { openCard } from '../../stores/route.ts'
import { TIER_COLOURS } from './colours.ts'
import styles from './marks.module.css'
import { messages } from './messages.ts'
import { openMemory } from './state.ts'

export const Dot = ({ colour }: { colour: string }): ReactElement => (
  <i className={styles.dot} style={{ background: colour }} />
)

export function MemoryButton({ memory, children }: { memory: Neighbour; children?: ReactNode }): ReactElement {
  return (
    <button type="button" className={styles.row} onClick={() => openMemory(memory.id)}>
      <Dot colour={TIER_COLOURS[memory.tier]} />
      <span className="truncate">{memory.title}</span>
      {children && <small className="truncate">{children}</small>}
    </button>
  )
}

export function CardChips({ cards }: { cards: CardMention[] }): ReactElement {
  return (
    <span className={styles.chips}>
      {cards.map(({ project, id, num, title }) => (
        <button key={project + id} type="button" title={title} onClick={() => openCard(id, project)}>
          <b>#{num}</b> <span className="truncate">{title}</span>
        </button>
      ))}
    </span>
  )
}

/** Says whether a figure comes from the client's own log, or from the length of a text. */
export function Basis({ of }: { of: 'counted' | 'estimated' }): ReactElement {
  const t = useMessages(messages)
  return (
    <span className={styles.basis} data-basis={of} title={t[`${of}Hint`]}>
      {t[of]}
    </span>
  )
}
