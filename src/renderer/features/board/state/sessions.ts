import { create } from 'zustand'
import type { AgentClient, Card } from '../../../../core/board/model.ts'
import { pulsesOf, type Session } from '../../../../core/board/session.ts'
import { authorNames } from '../../../../core/messages/names.ts'
import { textsOf } from '../../../i18n/language.ts'
import { type BoardState, useBoard } from '../../../stores/board.ts'
import { revealCard } from './view-state.ts'

type Edit = NonNullable<Session['lastEdit']>

interface SessionMarks {
  /** The session that pulses on each card. */
  pulses: ReadonlyMap<string, Session>
  /** The edits of the last moments. */
  edits: Edit[]
  /** The id, or the start of the id, of the session whose card is kept in view. */
  followed: string | null
}

const FLASH_MS = 1600
const ID_SHOWN = 8

export const useSessionMarks = create<SessionMarks>(() => ({
  pulses: new Map(),
  edits: [],
  followed: new URLSearchParams(location.search).get('sid'),
}))

/** `Claude 3f9a07c2`: enough to tell two sessions of one client apart. */
export const sessionName = (client: AgentClient, id: string): string =>
  `${textsOf(authorNames)[client]} ${id.slice(0, ID_SHOWN)}`

export const isFollowed = ({ followed }: SessionMarks, id: string): boolean =>
  Boolean(followed && id.startsWith(followed))

function followedCard(marks: SessionMarks): string | undefined {
  return [...marks.pulses].find(([, { id }]) => isFollowed(marks, id))?.[0]
}

export const follow = (session: string | null): void => useSessionMarks.setState({ followed: session })

/** When one of the card's files was edited, if that was a moment ago. */
export const useFlash = (card: Card): string | undefined =>
  useSessionMarks(({ edits }) => edits.findLast(({ file }) => card.files.includes(file))?.at)

function flash(edit: Edit): void {
  useSessionMarks.setState(({ edits }) => ({ edits: [...edits, edit] }))
  setTimeout(
    () => useSessionMarks.setState(({ edits }) => ({ edits: edits.filter((other) => other !== edit) })),
    FLASH_MS,
  )
}

function markPulses({ header, cards, sessions }: BoardState): void {
  const pulses = pulsesOf({ columns: header?.columns ?? [], cards: [...cards.values()] }, sessions)
  useSessionMarks.setState({ pulses: new Map(pulses.map(({ cardId, session }) => [cardId, session])) })
}

/** Keeps the marks in step with the open board. Returns the function that stops it. */
export function watchSessions(): () => void {
  const stopFollowing = useSessionMarks.subscribe((marks, before) => {
    const card = followedCard(marks)
    if (card && card !== followedCard(before)) revealCard(card)
  })
  markPulses(useBoard.getState())
  const stopMarking = useBoard.subscribe((board, before) => {
    markPulses(board)
    for (const { id, lastEdit } of board.sessions) {
      if (lastEdit && lastEdit.at !== before.sessions.find((session) => session.id === id)?.lastEdit?.at)
        flash(lastEdit)
    }
  })
  return () => {
    stopFollowing()
    stopMarking()
  }
}
