import type { ReactElement } from 'react'
import type { ColumnKind, Priority } from '../../core/board/model.ts'

const BARS = ['M3 12.5v-3', 'M8 12.5v-6', 'M13 12.5v-9']
const FILLED_BARS = { critical: 3, mid: 2, low: 1 }

/** Decorative: put the priority's name beside it or on its button. */
export function PriorityIcon({ priority, size = 14 }: { priority: Priority | null; size?: number }): ReactElement {
  const filled = priority ? FILLED_BARS[priority] : 0
  return (
    <svg width={size} height={size} viewBox="0 0 16 16" fill="none" strokeLinecap="round" aria-hidden="true">
      {priority === 'critical' && (
        <>
          <rect x="1" y="1" width="14" height="14" rx="3.5" fill="var(--red)" />
          <path d="M8 4.5v4M8 11.4v.1" stroke="var(--bg-card)" strokeWidth="1.9" />
        </>
      )}
      {priority !== 'critical' && (
        <>
          <path d={BARS.slice(0, filled).join('')} strokeWidth="2.8" stroke="var(--text-secondary)" />
          <path d={BARS.slice(filled).join('')} strokeWidth="2.8" stroke="var(--border-strong)" />
        </>
      )}
    </svg>
  )
}

interface KindLook {
  colour: string
  dashes?: string
  /** A solid disc, with the mark cut out of it. */
  solid?: boolean
  mark?: string
  wedge?: string
}

const KINDS: Record<ColumnKind, KindLook> = {
  intake: { colour: 'var(--purple)', dashes: '0.1 3.04' },
  backlog: { colour: 'var(--idle)', dashes: '2 2.71' },
  urgent: { colour: 'var(--red)', mark: 'M8 5v3.2M8 10.9v.1' },
  todo: { colour: 'var(--text-muted)' },
  active: { colour: 'var(--needs-you)', wedge: 'M8 4.2a3.8 3.8 0 0 1 0 7.6z' },
  blocked: { colour: 'var(--red)', mark: 'M5.4 8h5.2' },
  review: { colour: 'var(--blue)', wedge: 'M8 4.2A3.8 3.8 0 1 1 4.2 8H8z' },
  done: { colour: 'var(--accent)', solid: true, mark: 'm5.3 8.2 1.9 1.9 3.5-3.9' },
  notes: { colour: 'var(--text-muted)', mark: 'M5.6 6.7h4.8M5.6 9.4h3' },
  discarded: { colour: 'var(--idle)', solid: true, mark: 'm5.8 5.8 4.4 4.4m0-4.4-4.4 4.4' },
  custom: { colour: 'var(--text-muted)', wedge: 'M8 6a2 2 0 1 1 0 4 2 2 0 0 1 0-4' },
}

/** Decorative: put the column's name beside it. */
export function ColumnIcon({ kind, size = 14 }: { kind: ColumnKind; size?: number }): ReactElement {
  const { colour, dashes, solid, mark, wedge } = KINDS[kind]
  return (
    <svg
      width={size}
      height={size}
      viewBox="1 1 14 14"
      fill="none"
      strokeWidth="1.5"
      strokeLinecap="round"
      aria-hidden="true"
    >
      <circle cx="8" cy="8" r="6" stroke={colour} strokeDasharray={dashes} fill={solid ? colour : 'none'} />
      {mark && <path d={mark} stroke={solid ? 'var(--bg-card)' : colour} strokeLinejoin="round" />}
      {wedge && <path d={wedge} fill={colour} />}
    </svg>
  )
}
